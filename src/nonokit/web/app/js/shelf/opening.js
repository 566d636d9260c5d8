// Puts a game on the screen, and finds out what its puzzle is: its number, title, grade and time.

import { make } from "../dom.js";
import { ask } from "../engine.js";
import { offerSpareGames } from "../keeping/spare-games.js";
import { Library } from "../library.js";
import { linkTo } from "../links.js";
import { sizeText, variantOf } from "../puzzle.js";
import { hasOwnPuzzles, noteStockAddress } from "../site.js";
import { GameScreen } from "../play/game-screen.js";
import { checkedVerdict } from "../play/winnable.js";
import { settleOn } from "./address.js";
import { countDailyWin, dateText, dayOf } from "./daily.js";
import { gradeName } from "./grades.js";
import { loadNextPicture } from "./order.js";
import { isOwnWin } from "./results.js";
import { isSolved, keepCredits } from "./stored-games.js";

/** @import {Difficulty} from "../../engine/verdicts.js" */
/** @import {Puzzle} from "../puzzle.js" */
/** @import {Opening} from "./address.js" */
/**
 * @typedef {object} Facts What is known of a game besides its marks.
 * @property {string | null} grade
 * @property {number | null} minutes
 * @property {Library} library It is empty unless the puzzle is one of its pictures.
 * @property {boolean} isTestPlay
 * @property {boolean} wasSolved Whether the puzzle was solved before the attempt that was opened.
 */

const GRADING_MS = 5000;

/** @type {(opening: Opening, loading: Promise<Library>, signal: AbortSignal) => GameScreen} */
export function openGame(opening, loading, signal) {
  const { save, marks, isTestPlay = false } = opening;
  const screen = new GameScreen(save.puzzle, save, signal);
  if (!isTestPlay) offerSpareGames(save, signal);
  if (marks) screen.takeMarks(marks);
  // A game that was solved ahead of its day counts once the day has come.
  if (save.day && screen.game.won) countDailyWin(save.day);
  describeGame(screen, isTestPlay, loading, signal);
  settleOn(opening);
  noteStockAddress();
  return screen;
}

/**
 * Tells the screen what is known at once, and again when the library or the core has said more.
 * @type {(screen: GameScreen, isTestPlay: boolean, loading: Promise<Library>, signal: AbortSignal) => Promise<void>}
 */
async function describeGame(screen, isTestPlay, loading, signal) {
  const { puzzle, day } = screen.game.save;
  const wasSolved = isSolved(puzzle) && !isOwnWin(screen.game);
  /** @type {Facts} */
  const facts = { grade: null, minutes: null, library: new Library(), isTestPlay, wasSolved };
  const daily = day && (day === dayOf() ? "Daily" : `Daily, ${dateText(day)}`);
  /** @type {(name: string, credits: Puzzle, news?: Partial<Facts>) => void} */
  const describe = (name, credits, news) => {
    const parts = [daily ?? name, sizeText(puzzle), news?.grade && gradeName(news.grade)];
    screen.describe(parts.filter(Boolean).join(" · "), credits, { ...facts, ...news });
  };
  describe("Your puzzle", puzzle);
  const typos = make("a", { href: linkTo("index.html", puzzle) }, "Look for typos");
  const checking = checkedVerdict(puzzle, signal, ...(variantOf(puzzle) ? [] : [typos]));

  const library = await loading;
  const picture = await library.findPicture(puzzle).catch(() => undefined);
  if (signal.aborted) return;
  if (picture) {
    const { number, grade, minutes } = picture;
    const name = number ? `No. ${number}` : "Former daily puzzle";
    const credits = { ...picture.puzzle, ...puzzle };
    describe(name, credits, { grade, minutes, library });
    // The puzzle may leave the library while its game is unfinished.
    if (hasOwnPuzzles && !isTestPlay) keepCredits(credits);
    if (!library.isPaged) return;
    await loadNextPicture(screen.game.save, library).catch(() => {});
    if (!signal.aborted) describe(name, credits, { grade, minutes, library });
    return;
  }
  if (!isTestPlay) keepCredits(puzzle);
  const difficulty = (await checking) === "unique" ? await difficultyOf(puzzle, signal) : null;
  if (!difficulty || signal.aborted) return;
  describe("Your puzzle", puzzle, { grade: difficulty.grade, minutes: difficulty.minutes });
}

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<Difficulty | null>} It may give up. */
async function difficultyOf(puzzle, signal) {
  const limit = AbortSignal.any([signal, AbortSignal.timeout(GRADING_MS)]);
  const report = await ask("grade", puzzle, limit)().catch(() => null);
  return report?.value ?? null;
}
