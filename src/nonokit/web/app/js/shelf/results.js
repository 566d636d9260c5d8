// The results of games that were won. docs/storage.md describes the format.
//
// Each is stored under its attempt's id, so winning the same attempt again adds nothing.

import { LEVELS } from "../../engine/constants.js";
import { VARIANT_NAMES } from "../../engine/variants.js";
import { plural } from "../dom.js";
import { checksumOf } from "../keeping/checksum.js";
import { identityOf } from "../links.js";
import { sizeOf, variantOf } from "../puzzle.js";
import { HERE, storedNames } from "../site.js";
import { storeWithRoom, stored } from "../storage.js";
import { isOn } from "../play/settings.js";
import { timeText } from "../play/timer.js";
import { gradeName } from "./grades.js";

/** @import {Puzzle, Variant} from "../puzzle.js" */
/** @import {Kind} from "../play/attempt-log.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Facts} from "./opening.js" */
/**
 * @typedef {object} Result
 * @property {string} puzzle The hash of its identity.
 * @property {number} width
 * @property {number} height
 * @property {boolean} colored
 * @property {Variant} [variant]
 * @property {string | null} grade
 * @property {number} ms
 * @property {number} hints
 * @property {boolean} gaveUp
 * @property {boolean} whole Whether every mark was made on the clock, from an empty board.
 * @property {boolean} replay Whether the puzzle had been solved before.
 * @property {string | null} day
 * @property {number} time When it was won, in milliseconds since 1970.
 */

/** A variant's result has a version of its own, or an older site would take it for an ordinary time. */
const [VERSION, WITH_VARIANT] = [1, 2];
const versionOf = (/** @type {Result} */ { variant }) => (variant ? WITH_VARIANT : VERSION);

/** An identity can run to thousands of characters, and storage is small. */
export const hashOf = (/** @type {Puzzle} */ puzzle) => checksumOf(identityOf(puzzle));

/** @returns {Result[]} Those that are damaged, or of a later version, are left out. */
export const storedResults = () =>
  storedNames("result:")
    .map(({ name }) => stored(`result:${name}`))
    .filter(isResult);

/** @type {(value: any) => boolean} */
function isResult(value) {
  if (typeof value?.puzzle !== "string" || value.version !== versionOf(value)) return false;
  if (value.variant && !Object.hasOwn(VARIANT_NAMES, value.variant)) return false;
  const { width, height, ms, hints, grade, gaveUp, whole, replay } = value;
  return (
    [width, height, ms, hints].every((count) => Number.isSafeInteger(count) && count >= 0) &&
    [gaveUp, whole, replay].every((flag) => typeof flag === "boolean") &&
    (grade === null || LEVELS.includes(grade))
  );
}

export const isUnaided = (/** @type {Result} */ result) => !result.hints && !result.gaveUp;

/** Only such a time can be a best time. A player who knows the picture need not solve it. */
export const isFairlyTimed = (/** @type {Result} */ result) =>
  result.whole && !result.replay && isUnaided(result);

/** @type {(game: Game, kind: Kind) => number} */
const countOf = (game, kind) => game.attempt.log.filter((entry) => entry.kind === kind).length;

/** A board that came finished, in a link or an old save, is no result of this attempt. */
export const isOwnWin = (/** @type {Game} */ game) =>
  game.won && countOf(game, "move") + countOf(game, "told") > 0;

/**
 * Stores the result of a won game, unless it has one, and gives a line about it for the player.
 * @type {(game: Game, facts: Facts) => string}
 */
export function recordWin(game, facts) {
  if (facts.isTestPlay || !isOwnWin(game)) return "";
  const key = `result:${game.attempt.id}${HERE}`;
  const before = stored(key);
  const results = storedResults();
  /** @type {Result} */
  const result = isResult(before) ? { ...before } : resultOf(game, facts, results);
  // The grade may become known only after the win.
  result.grade ??= facts.grade;
  const isNews = !isResult(before) || before.grade !== result.grade;
  const version = versionOf(result);
  if (isNews && !(before?.version > version)) storeWithRoom(key, { version, ...result });
  return lineAbout(result, results);
}

/** @type {(game: Game, facts: Facts, earlier: Result[]) => Result} */
function resultOf(game, { grade, wasSolved }, earlier) {
  const { puzzle, attempt, save } = game;
  const hash = hashOf(puzzle);
  return {
    puzzle: hash,
    ...sizeOf(puzzle),
    colored: Boolean(puzzle.palette),
    variant: variantOf(puzzle) ?? undefined,
    grade,
    ms: attempt.ms,
    hints: Math.max(countOf(game, "hint"), countOf(game, "told")),
    gaveUp: countOf(game, "give-up") > 0,
    whole: attempt.start === null && !countOf(game, "link"),
    replay: wasSolved || earlier.some((result) => result.puzzle === hash),
    day: save.day ?? null,
    time: save.read()?.time || Date.now(),
  };
}

/** Gives words such as "10×10", or "10×10 with blots". */
export const sizeAndVariant = (/** @type {Pick<Result, "width" | "height" | "variant">} */ kind) =>
  `${kind.width}×${kind.height}${kind.variant ? ` with ${VARIANT_NAMES[kind.variant]}` : ""}`;

/** @type {(result: Result, all: Result[]) => string} */
function lineAbout(result, all) {
  const { ms, hints, width, height, grade, variant } = result;
  if (result.gaveUp) return "Finished after giving up";
  const help = plural(hints, "hint");
  if (!result.whole) return hints ? `With ${help}` : "";
  if (!isOn("timer")) return hints ? `With ${help}` : "Without hints";
  if (hints) return `${timeText(ms)}, with ${help}`;
  if (result.replay) return `${timeText(ms)}, on a puzzle that you had solved before`;
  const rivals = all.filter(
    (other) =>
      isFairlyTimed(other) &&
      other.width === width &&
      other.height === height &&
      other.variant === variant &&
      other.grade === grade,
  );
  const best = Math.min(ms, ...rivals.map((other) => other.ms));
  const kind = `${grade ? gradeName(grade).toLowerCase() : "ungraded"} ${sizeAndVariant(result)}`;
  const forKind = `for ${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`;
  if (timeText(best) === timeText(ms)) return `${timeText(ms)}, your best ${forKind}`;
  return `${timeText(ms)}. Your best ${forKind} is ${timeText(best)}`;
}
