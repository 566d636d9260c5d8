// Grades, as a player reads them.

import { LEVELS, LOOKAHEAD } from "../../engine/constants.js";
import { capitalised } from "../dom.js";

export const isBeyondLines = (/** @type {string} */ grade) => LEVELS.indexOf(grade) >= LOOKAHEAD;

export const gradeName = (/** @type {string} */ grade) =>
  grade === LEVELS[LOOKAHEAD] ? "Challenge" : capitalised(grade);
