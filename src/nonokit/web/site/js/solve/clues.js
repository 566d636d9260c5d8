// Reads one box of typed clues as it is typed. Whole files are read by the Python package.

import { plural } from "../dom.js";
import { FILLED, MAX_NUMBER, MAX_SIDE, UNKNOWN, blockOf, leastRoom } from "../puzzle.js";

/** @import {Clue} from "../puzzle.js" */
/** @typedef {{clue: Clue, fault?: string, doubt?: string}} Typed A fault stops a solve. */

/** @type {(text: string, colors: string[]) => Typed[]} Blank lines at the end do not count. */
export function readBox(text, colors) {
  const lines = text.trim() ? text.trimEnd().split("\n") : [];
  return lines.slice(0, MAX_SIDE + 1).map((line, number) => {
    if (number < MAX_SIDE) return readLine(line, colors);
    return { clue: [], fault: `is past this page’s limit of ${MAX_SIDE}` };
  });
}

/** @type {(line: string, colors: string[]) => Typed} */
function readLine(line, colors) {
  const words = line.split(colors.includes(",") ? /\s+/ : /[\s,]+/).filter(Boolean);
  const bad = (/** @type {string} */ fault) => ({ clue: [], fault });
  if (!words.length) return bad("is blank. Write 0 for an empty line");
  if (words.length === 1 && /^(0+|-)$/.test(words[0])) return { clue: [] };
  if (words.length === 1 && words[0] === UNKNOWN) return { clue: null };
  const clue = [];
  for (const word of words) {
    const [, digits, color = FILLED] = /^(\d+)(\D)?$/u.exec(word) ?? [];
    if (!digits) return bad(`has “${word.slice(0, 20)}”, which is not a whole number`);
    if (!colors.includes(color)) {
      const wanted = colors.join() === FILLED ? "is not a whole number" : "is not in the palette";
      return bad(`has “${word.slice(0, 20)}”, which ${wanted}`);
    }
    if (Number(digits) === 0) return bad("has a 0 beside other numbers");
    if (Number(digits) > MAX_NUMBER) return bad("has a number above a million");
    clue.push(blockOf(Number(digits), color));
  }
  return { clue };
}

/** @type {(lines: Typed[], size: number) => Typed[]} Notes each clue that overflows its line. */
export function withDoubts(lines, size) {
  return lines.map((line) => {
    const room = leastRoom(line.clue);
    if (!size || room <= size) return line;
    return { ...line, doubt: `needs ${plural(room, "cell")}, but has only ${size}` };
  });
}
