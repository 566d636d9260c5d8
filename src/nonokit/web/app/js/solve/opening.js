// The ways in for a whole puzzle: a paste, a drop, a file, an ID or a link.

import { button, byId, make, messageOf, plural, toast } from "../dom.js";
import { sizeText, sumOf } from "../puzzle.js";
import { isBusy } from "../python.js";
import { isPicture, read } from "../reading.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Found, Reading} from "../reading.js" */
/** @import {CurrentPuzzle} from "./current-puzzle.js" */

/** Whether a text has more than numbers and their colours. */
const hasMoreThanClues = (/** @type {string} */ text) => /\p{L}{2}|[{<#]|\dx\d+:/u.test(text);

const isBalanced = (/** @type {Puzzle} */ { rows, columns }) => sumOf(rows) === sumOf(columns);

/** Says what was assumed about the layout, until the next edit. */
export function showRemark(/** @type {{remark?: string}} */ { remark }) {
  byId("remark").textContent = remark ?? "";
  byId("remark").hidden = !remark;
}

/** @type {(currentPuzzle: CurrentPuzzle, scan: (picture: File) => void) => void} */
export function setUpOpening(currentPuzzle, scan) {
  const { clueBoxes } = currentPuzzle;
  const dialog = byId("opener", HTMLDialogElement);
  const collection = byId("collection", HTMLSelectElement);
  const file = byId("file", HTMLInputElement);
  const pastedText = byId("pasted", HTMLTextAreaElement);
  const boxes = Object.values(clueBoxes.boxes);
  const typed = () => boxes.map((box) => box.value).join("|");

  /** @type {(input: string | File, format?: string) => Promise<void>} */
  async function open(input, format = "") {
    if (isPicture(input)) {
      dialog.close();
      return scan(input);
    }
    if (isBusy()) toast("It will be read in a moment.");
    const before = typed();
    const found = await read(input, format);
    if (typed() !== before) return toast("The boxes changed meanwhile, so they were left alone.");
    byId("scanner", HTMLDialogElement).close();
    show(found);
  }

  /** @type {(found: Found, put?: (puzzle: Puzzle) => void) => void} */
  function show({ readings, faults = [], more }, put = currentPuzzle.open.bind(currentPuzzle)) {
    const label = (/** @type {Reading} */ { puzzle }, /** @type {number} */ i) =>
      new Option(`${i + 1}. ${puzzle.title ?? "Untitled"} (${sizeText(puzzle)})`);
    collection.replaceChildren(...readings.map(label));
    collection.hidden = readings.length < 2;
    collection.onchange = () => {
      currentPuzzle.open(readings[collection.selectedIndex].puzzle);
      showRemark(readings[collection.selectedIndex]);
    };
    put(readings[0].puzzle);
    showRemark(readings[0]);
    dialog.close();
    pastedText.value = "";
    const opened = `Opened ${more ? "the first " : ""}${plural(readings.length, "puzzle")}.`;
    toast(faults.length ? `${opened} Left out ${faults.length}. ${messageOf(faults[0])}` : opened);
  }

  /** Some formats are only lines of numbers, as a box is. The visitor decides which was meant. */
  async function pasted(/** @type {string} */ text, /** @type {boolean} */ isAlone) {
    const before = typed();
    // What is wrong with a list of numbers is shown beside its box.
    const found = await read(text, "").catch((error) => {
      if (hasMoreThanClues(text)) complain(error);
    });
    if (!found || typed() !== before) return;
    const [{ puzzle, ordered }] = found.readings;
    // A paste replaces what is typed in the other box only if it cannot be a plain list of clues.
    const isWhole = isAlone
      ? !clueBoxes.holdsClues(text)
      : hasMoreThanClues(text) && isBalanced(puzzle);
    if (ordered && isWhole) return show(found, (whole) => currentPuzzle.openPasted(whole));
    if (!isBalanced(puzzle) && !(ordered && hasMoreThanClues(text))) return;
    byId("offer").replaceChildren(
      make("span", {}, `This may be a whole ${sizeText(puzzle)} puzzle.`),
      button("Open it", () => show(found), "quiet"),
    );
    byId("offer").hidden = false;
  }

  const complain = (/** @type {unknown} */ error) => toast(messageOf(error));
  const openFromDialog = (/** @type {string | File} */ input) =>
    open(input, byId("read-as", HTMLSelectElement).value).catch((error) => {
      byId("open-fault").textContent = messageOf(error);
    });

  byId("open").onclick = () => {
    byId("open-fault").textContent = file.value = "";
    dialog.showModal();
  };
  byId("read").onclick = () =>
    openFromDialog(pastedText.value.trim() ? pastedText.value : (file.files?.[0] ?? ""));
  file.onchange = () => {
    if (file.files?.[0]) openFromDialog(file.files[0]);
  };

  document.onpaste = ({ clipboardData, target }) => {
    const input = clipboardData?.files[0] ?? clipboardData?.getData("text");
    if (!input || (document.querySelector("dialog[open]") && !isPicture(input))) return;
    const box = boxes.find((box) => box === target);
    if (box && typeof input === "string") {
      // A paste into a box is a whole puzzle only if it replaces the box, and is not just clues.
      const replacesAll = box.selectionEnd - box.selectionStart >= box.value.trim().length;
      if (!replacesAll) return;
      // The text lands in the box first, and stays there if it is no puzzle.
      if (typed().trim() !== "|") currentPuzzle.replace(() => {}, true);
      const isAlone = boxes.every((other) => other === box || !other.value.trim());
      setTimeout(pasted, 0, input, isAlone);
      return;
    }
    open(input).catch(complain);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const input = event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text");
    const isClues = typeof input === "string" && clueBoxes.holdsClues(input);
    if (!input || (isClues && event.target instanceof HTMLTextAreaElement)) return;
    event.preventDefault();
    open(input).catch(complain);
  };
}
