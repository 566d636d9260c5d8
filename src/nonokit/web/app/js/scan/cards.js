// The cards on which a clue, an edge, the colours or a mark is checked and changed.

import { button, capitalised, make, plural } from "../dom.js";
import { BLANK, FILLED, UNKNOWN, colorOf, isCapped } from "../puzzle.js";
import { readBox } from "../solve/clue-parser.js";
import {
  blockChip,
  card,
  choice,
  colorOfBlock,
  drawn,
  group,
  nameOf,
  numberOf,
  numbersOf,
  swatch,
} from "./controls.js";
import { cellCrop, clueCrop, edgeCrop } from "./drawing.js";
import { cellsOf } from "./overlay.js";

/** @import {Doubt, Edit, Line, Review} from "./fields.js" */
/** @import {ReviewPanel} from "./review.js" */
/** @typedef {ReturnType<typeof cellsOf>[number]} PlacedCell */

const MARKS_AT_A_TIME = 8;

/** A redraw keeps the input that is on the page, so a handler finds it by the event. */
const valueOf = (/** @type {Event} */ { target }) => /** @type {HTMLInputElement} */ (target).value;

/** @type {(panel: ReviewPanel, doubt: Doubt) => HTMLElement} */
export function doubtCard(panel, doubt) {
  const { review, picture } = panel;
  const answers = doubt.answers.map(({ words, isChosen, edit }) =>
    choice(isChosen, () => panel.edit(edit), ...drawn(review, words)),
  );
  const words = make("p", {}, ...drawn(review, doubt.words));
  const question = make("div", {}, words, group("Answers", ...answers));
  const key = `doubt ${doubt.number}`;
  if (doubt.kind === "edge") {
    return card(key, doubt.name, doubt.isOpen, edgeCrop(picture, doubt, review.frame), question);
  }
  const crop = clueCrop(picture, doubt, doubt.readings);
  if (doubt.kind === "palette") {
    return card(key, "The colours", doubt.isOpen, crop, question, footer(paletteEditor(panel)));
  }
  const line = review.lines.find(({ id }) => `${id}` === `${doubt.id}`);
  const editor = line ? [footer(clueEditor(panel, line))] : [];
  return card(`${doubt.id}`, doubt.name, doubt.isOpen, crop, question, ...editor);
}

const footer = (/** @type {HTMLElement[]} */ parts) => make("div", { className: "wide" }, ...parts);

/** @type {(panel: ReviewPanel, line: Line) => HTMLElement} It is for a line with no doubt. */
export function lineCard(panel, line) {
  const crop = clueCrop(panel.picture, line, [line.clue]);
  const words = drawn(panel.review, [
    `${line.name} is `,
    line.clue ? { clue: line.clue } : "unknown",
    ".",
  ]);
  const sentence = make("div", {}, make("p", {}, ...words));
  return card(`${line.id}`, line.name, false, crop, sentence, footer(clueEditor(panel, line)));
}

/** @type {(panel: ReviewPanel, line: Line) => HTMLElement[]} */
function clueEditor(panel, line) {
  const mistyped = panel.mistyped?.id === `${line.id}` ? panel.mistyped : undefined;
  const input = document.createElement("input");
  input.defaultValue = mistyped?.text ?? numbersOf(line.clue);
  Object.assign(input, { ariaLabel: `${line.name}’s clue`, ariaInvalid: `${Boolean(mistyped)}` });
  Object.assign(input, { autocomplete: "off", autocapitalize: "off", enterKeyHint: "done" });
  input.title = "Write ? for a number that you cannot read, as in 3 ? 1";
  input.onchange = (event) => typed(panel, line, valueOf(event));
  const controls = group("Numbers", make("span", {}, "Numbers"), input);
  if (line.removal) controls.append(editButton(panel, `Remove this ${line.axis}`, line.removal));
  const fault = make("p", { className: "faults", role: "alert" }, mistyped?.fault ?? "");
  return [controls, ...blockPainter(panel, line), fault];
}

/** @type {(panel: ReviewPanel, line: Line, text: string) => void} */
function typed(panel, { id, name, axis }, text) {
  const [read] = readBox(text, [], axis);
  let fault = read?.fault;
  if (read?.clue?.some((block) => colorOf(block) !== FILLED)) fault = "takes only numbers and ?";
  if (read?.clue?.some(isCapped)) fault = "has glued triangles, to which scanning does not apply";
  panel.mistyped = fault ? { id: `${id}`, text, fault: `${name} ${fault}.` } : undefined;
  const lengths = read?.clue?.map(numberOf) ?? null;
  if (read && !fault) panel.edit({ action: "numbers", line: id, lengths });
  else panel.draw();
}

/**
 * Offers a clue's blocks to choose from, and the colours to paint the chosen one.
 * @type {(panel: ReviewPanel, line: Line) => HTMLElement[]}
 */
function blockPainter(panel, { id, clue }) {
  const { review } = panel;
  if (!review.isColored || !clue?.length) return [];
  const block = Math.min(panel.picked(`${id}`), clue.length - 1);
  const blocks = clue.map((one, place) =>
    choice(place === block, () => panel.pick(`${id}`, place), blockChip(review, one)),
  );
  const swatches = review.colors.map((color) => {
    const paint = () => panel.edit({ action: "paint", line: id, block, color: color.letter });
    const label = `Make the ${nameOf(clue[block])} ${color.name}`;
    return swatch(color, label, color === colorOfBlock(review, clue[block]), paint);
  });
  return [
    group("Blocks", make("span", {}, "Paint"), ...blocks),
    group("The block’s colour", make("span", {}, "with"), ...swatches),
  ];
}

/** @type {(panel: ReviewPanel, label: string, edit: Edit?) => HTMLButtonElement} */
function editButton(panel, label, edit) {
  const element = button(label, () => edit && panel.edit(edit));
  element.disabled = !edit;
  return element;
}

/** @type {(panel: ReviewPanel) => HTMLElement[]} */
export function paletteEditor(panel) {
  const { colors, isColored } = panel.review;
  const add = editButton(panel, "Add a colour", { action: "add color" });
  if (!isColored) return [group("Palette", make("span", {}, "It is black and white."), add)];
  const chosen = colors[Math.min(panel.picked("palette"), colors.length - 1)];
  const swatches = colors.map((color, place) =>
    swatch(color, capitalised(color.name), color === chosen, () => panel.pick("palette", place)),
  );
  const picker = document.createElement("input");
  Object.assign(picker, { type: "color", defaultValue: chosen.rgb });
  picker.onchange = (event) =>
    panel.edit({ action: "color", color: chosen.letter, rgb: valueOf(event) });
  const others = colors
    .filter((color) => color !== chosen)
    .map((color) => {
      const merge = () => panel.edit({ action: "merge", color: chosen.letter, into: color.letter });
      const element = swatch(color, `Merge ${chosen.name} into ${color.name}`, false, merge);
      // After a merge this is another button, which the rest of a double tap does not press.
      element.dataset.key = `${chosen.letter} ${color.letter}`;
      return Object.assign(element, { ariaPressed: null });
    });
  return [
    group("Colours", ...swatches),
    make("label", { className: "actions" }, `Change ${chosen.name}`, picker),
    group("Merge", make("span", {}, "or merge it into"), ...others),
    group("Palette", add, editButton(panel, "Make it black and white", { action: "drop colors" })),
  ];
}

/** @type {(panel: ReviewPanel) => HTMLElement[]} */
export function edgeEditor(panel) {
  return panel.review.edges.map(({ side, axis, addition, removal }) =>
    group(
      `The ${side} edge`,
      make("span", {}, capitalised(side)),
      editButton(panel, `Add a ${axis}`, addition),
      editButton(panel, `Remove a ${axis}`, removal),
    ),
  );
}

/** @type {(panel: ReviewPanel, cell: PlacedCell) => HTMLElement} */
export const cellCard = (panel, cell) =>
  card(`${cell.id}`, cellName(cell), cell.isDoubted, ...markEditor(panel, cell));

const cellName = (/** @type {PlacedCell} */ { row, column }) =>
  `Row ${row + 1}, column ${column + 1}`;

/** @type {(review: Review, mark: string) => string} */
function markName({ colors, isColored }, mark) {
  if (mark === BLANK) return "crossed";
  if (mark === UNKNOWN) return "open";
  return (isColored && colors.find(({ letter }) => letter === mark)?.name) || "filled";
}

/** @type {(panel: ReviewPanel, cell: PlacedCell) => Element[]} */
function markEditor(panel, cell) {
  const { review } = panel;
  const choices = [...review.colors.map(({ letter }) => letter), BLANK, UNKNOWN].map((mark, i) => {
    const label = capitalised(markName(review, mark));
    const isChosen = mark === cell.mark && !cell.isDoubted;
    const set = () => panel.edit({ action: "mark", cells: [cell.id], mark });
    const color = review.isColored ? review.colors.at(i) : undefined;
    const element = color ? swatch(color, label, isChosen, set) : choice(isChosen, set, label);
    element.classList.toggle("likely", mark === cell.mark && cell.isDoubted);
    return element;
  });
  const verb = cell.isDoubted ? "seems" : "is";
  const words = make("p", {}, `${cellName(cell)} ${verb} ${markName(review, cell.mark)}.`);
  const body = make("div", {}, words, group(cellName(cell), ...choices));
  return [cellCrop(panel.picture, cell.corners), body];
}

/**
 * Makes the card for the marks that were not clearly read, if there are any.
 * @type {(panel: ReviewPanel) => HTMLElement[]}
 */
export function marksCards(panel) {
  const questioned = cellsOf(panel.review).filter((cell) => cell.isQuestioned);
  if (!questioned.length) return [];
  const cells = questioned.filter((cell) => cell.isDoubted).map((cell) => cell.id);
  const forTheRest = (/** @type {string?} */ mark) =>
    cells.length ? { action: "mark", cells, mark } : null;
  const unclear = `${plural(questioned.length, "mark")} could not be read clearly.`;
  const heading = make(
    "div",
    {},
    make("p", {}, `${unclear} Any that you do not answer will be left open.`),
    group(
      "Every unanswered mark",
      editButton(panel, "Confirm all", forTheRest(null)),
      editButton(panel, "Leave all open", forTheRest(UNKNOWN)),
    ),
  );
  const count = panel.picked("marks") + MARKS_AT_A_TIME;
  const rows = questioned
    .slice(0, count)
    .map((cell) => make("section", {}, ...markEditor(panel, cell)));
  if (count < questioned.length) rows.push(button("Show more", () => panel.pick("marks", count)));
  return [card("marks", "Doubtful marks", cells.length > 0, heading, ...rows)];
}
