// Saved games. docs/storage.md describes the format.
// Each game has a key of its own, so damage to one cannot touch another.

import { identityOf } from "../links.js";
import { gridOf, isGridOf, marksOf } from "../puzzle.js";
import { countDailyWin } from "../shelf/daily.js";
import { HERE, inheritedGames } from "../site.js";
import { store, storeWithRoom, stored, storedText } from "../storage.js";
import { isAttempt, isMove, isSavedPoint, isTicks } from "./saved-shapes.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Attempt} from "./attempt-log.js" */
/** @import {Progress} from "./game.js" */
/** @typedef {Pick<Progress, "marks" | "ticks" | "trial">} Position */

const VERSION = 1;
const MOVES_KEPT = 200;

export class SavedGame {
  /**
   * This is what storage held when this tab last read or wrote.
   * @type {string | undefined}
   */
  #seen;
  #game;
  #moves;
  #attempt;
  #isDated;
  #inherited;

  /**
   * @param {Puzzle} puzzle
   * @param {string} [day] The day for which a win counts.
   * @param {{isDated?: boolean}} [options] A dated game is kept apart from the puzzle's ordinary one.
   */
  constructor(puzzle, day, { isDated = Boolean(day) } = {}) {
    this.puzzle = puzzle;
    this.day = day;
    this.#isDated = isDated;
    const identity = identityOf(puzzle);
    const name = identity + HERE + (isDated ? `@${day}` : "");
    this.#inherited = isDated ? undefined : inheritedGames().get(identity);
    this.name = name;
    this.#game = `game:${name}`;
    this.#moves = `moves:${name}`;
    this.#attempt = `attempt:${name}`;
  }

  /**
   * @returns {(Position & {picture: string[] | null, time: number}) | null}
   *   A game that was won has a picture. The time is when its marks last changed, or else 0.
   */
  read() {
    const saved = stored(this.#keyToRead("game:"));
    if (saved?.version !== VERSION || !isGridOf(this.puzzle, saved.marks)) return null;
    const picture = isGridOf(this.puzzle, saved.picture) ? saved.picture : saved.marks;
    return {
      marks: marksOf(saved.marks),
      ticks: isTicks(saved.ticks) ? saved.ticks : [],
      trial: isSavedPoint(this.puzzle, saved.trial) ? saved.trial : null,
      picture: saved.solved === true ? marksOf(picture) : null,
      time: Number(saved.time) || 0,
    };
  }

  /**
   * Gives the game, unless this tab already knows it as it is. It may have no record of its attempt.
   * @returns {(Omit<Progress, "attempt"> & {attempt?: Attempt}) | null}
   */
  readIfChanged() {
    const text = this.#text();
    if (this.#seen === text) return null;
    this.#seen = text;
    const saved = this.read();
    if (!saved) return null;
    const { puzzle } = this;
    const moves = stored(this.#keyToRead("moves:"));
    const listed = (/** @type {any} */ list) =>
      moves?.version === VERSION && Array.isArray(list) && list.every((m) => isMove(puzzle, m))
        ? list
        : [];
    const { version, ...attempt } = stored(this.#keyToRead("attempt:")) ?? {};
    return {
      marks: saved.marks,
      ticks: saved.ticks,
      trial: saved.trial,
      past: listed(moves?.past),
      future: listed(moves?.future),
      attempt: version === VERSION && isAttempt(puzzle, attempt) ? attempt : undefined,
    };
  }

  /**
   * Saves the game, and returns whether all of it was kept.
   * @type {(progress: Progress, won: boolean) => boolean}
   */
  keep(progress, won) {
    const { marks, past, future, attempt } = progress;
    let kept = this.#keepPosition(progress, won ? marks : this.read()?.picture);
    if (kept) {
      const moves = { past: past.slice(-MOVES_KEPT), future: future.slice(-MOVES_KEPT) };
      const hasAttempt = keepRecord(this.#attempt, attempt);
      const hasMoves = storeWithRoom(this.#moves, { version: VERSION, ...moves });
      // The moves that are stored are now out of date, and would undo the wrong things.
      if (!hasMoves) store(this.#moves, undefined);
      kept = hasAttempt && hasMoves;
    }
    this.#seen = this.#text();
    if (won && this.day) countDailyWin(this.day);
    if (won && this.#isDated) {
      // The library shows it as solved too, and a game of it that was begun there goes on.
      const undated = new SavedGame(this.puzzle);
      undated.#keepPosition(undated.read() ?? progress, marks);
    }
    return kept;
  }

  /** @type {(position: Position, picture?: string[] | null) => boolean} */
  #keepPosition({ marks, ticks, trial }, picture) {
    const { length } = this.puzzle.columns;
    const before = this.read();
    return keepRecord(this.#game, {
      marks: gridOf(marks, length),
      solved: Boolean(picture),
      picture: picture && picture !== marks ? gridOf(picture, length) : undefined,
      ticks: ticks.length ? ticks : undefined,
      trial: trial ?? undefined,
      time: before?.marks.join("") === marks.join("") ? before.time : Date.now(),
    });
  }

  /** An inherited game is read where it is, until it has been saved under this site's name. */
  #keyToRead(/** @type {string} */ prefix) {
    return prefix + (this.#inherited && !storedText(this.#game) ? this.#inherited : this.name);
  }

  #text() {
    return [this.#game, this.#moves, this.#attempt].map(storedText).join(" ");
  }
}

/** @type {(key: string, fields: object) => boolean} */
function keepRecord(key, fields) {
  // A long log is slow to parse, and one that this version wrote says so at its start.
  const isOurs = storedText(key)?.startsWith(`{"version":${VERSION},`);
  // A save from a later version of nonokit must never be overwritten.
  if (!isOurs && stored(key)?.version > VERSION) return false;
  return storeWithRoom(key, { version: VERSION, ...fields });
}
