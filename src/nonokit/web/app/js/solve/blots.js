// What the blots of a puzzle must be, once it is known to have one solution.

import { byId, capitalised, make } from "../dom.js";
import { blockText, describer, isBlot, linesOf, marksOf } from "../puzzle.js";

/** @import {Puzzle} from "../puzzle.js" */

/**
 * Lists each clue that has a blot, with the numbers that the solution gives it.
 * @type {(puzzle: Puzzle, solution: string[]) => void}
 */
export function showBlots(puzzle, solution) {
  const blocksIn = describer(puzzle, marksOf(solution));
  const items = linesOf(puzzle).flatMap(({ clue, ...at }) => {
    if (!clue?.some(isBlot)) return [];
    const numbers = blocksIn(at).flatMap((block, i) => [
      " ",
      isBlot(clue[i]) ? make("mark", {}, blockText(block)) : blockText(block),
    ]);
    const name = make("span", {}, `${capitalised(at.axis)} ${at.line + 1}:`);
    return make("li", {}, name, ...numbers);
  });
  byId("blot-list").replaceChildren(...items);
  byId("blots").hidden = !items.length;
}
