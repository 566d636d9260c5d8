// The types of what Python says about a picture. web/browser/scan_fields.py writes them.

/** @import {Axis, Clue, Puzzle} from "../puzzle.js" */

/** @typedef {[number, number]} Point */
/** @typedef {{file: File, url: string, width: number, height: number}} Picture */
/** @typedef {{action: string} & Record<string, unknown>} Edit Python applies it to a review. */
/** @typedef {(string | {clue: Clue} | {rgb: string})[]} Words */
/** @typedef {{letter: string, rgb: string, name: string}} Color */
/**
 * @typedef {object} Strip
 * @property {[Axis, number]} id It stays the same when lines are added or removed.
 * @property {Axis} axis
 * @property {string} name
 * @property {Point[]} strip Its corners go clockwise.
 * @property {Point[]} numbers
 */
/** @typedef {Strip & {clue: Clue, state: string, removal: Edit?}} Line */
/** @typedef {{id: number[], mark: string, isQuestioned: boolean, isDoubted: boolean}} Cell */
/**
 * @typedef {object} Question
 * @property {number} number
 * @property {"clue" | "edge" | "palette"} kind
 * @property {boolean} isOpen
 * @property {Clue[]} readings
 * @property {Words} words
 * @property {{words: Words, isChosen: boolean, edit: Edit}[]} answers
 */
/** @typedef {Strip & Question} Doubt */
/**
 * @typedef {object} Review
 * @property {string} state Python takes this back with each edit.
 * @property {Puzzle} puzzle
 * @property {Point[]} frame The grid's corners, clockwise from its own top left.
 * @property {Point[][]} corners The corners of the cells, row by row.
 * @property {Point[][]} crossings The same, with a few more lines on each side.
 * @property {number} digitHeight
 * @property {Line[]} lines
 * @property {Cell[][]} cells
 * @property {Color[]} colors
 * @property {boolean} isColored
 * @property {{side: string, axis: Axis, addition: Edit?, removal: Edit?}[]} edges
 * @property {Doubt[]} cards
 * @property {string} headline
 * @property {boolean} isOpen Whether any doubt is still unanswered.
 * @property {Words} imbalance
 */
/** @typedef {{fault: string, frame: Point[]}} Unreadable */

export {};
