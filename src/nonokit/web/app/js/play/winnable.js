// Warns of a link whose puzzle cannot be won.

import { notice } from "../dom.js";
import { verdictWithin } from "../engine.js";
import { doubtAbout } from "../links.js";

/** @import {Puzzle} from "../puzzle.js" */

const CHECKING_MS = 2000;

/**
 * Gives the verdict if it comes soon. The remedies go beside the warning.
 * @type {(puzzle: Puzzle, signal: AbortSignal, ...remedies: HTMLElement[]) => Promise<string | undefined>}
 */
export async function checkedVerdict(puzzle, signal, ...remedies) {
  const doubt = doubtAbout(location.hash, puzzle);
  const report = doubt ? null : await verdictWithin(CHECKING_MS, puzzle, signal).catch(() => null);
  const verdict = report?.value.verdict;
  if (!signal.aborted && (doubt || verdict === "none")) {
    const cause = doubt || "The link may be cut short, or a clue mistyped.";
    notice("link", `${cause} No grid fits these clues, so it cannot be won.`, ...remedies);
  }
  return verdict;
}
