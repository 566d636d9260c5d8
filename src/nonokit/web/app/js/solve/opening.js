// The ways in for a whole puzzle: a paste, a drop, a file, an ID or a link.

import {
  button,
  byId,
  endToast,
  isDialogOpen,
  isTextField,
  make,
  messageOf,
  notice,
  plural,
  toast,
} from "../dom.js";
import { sizeText, sumOf, variantOf } from "../puzzle.js";
import { isBusy } from "../python.js";
import { isPicture, read } from "../reading.js";
import { readPixels } from "./pixels.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Found, Reading} from "../reading.js" */
/** @import {CurrentPuzzle} from "./current-puzzle.js" */

/** Whether a text has more than numbers and their colours. */
const hasMoreThanClues = (/** @type {string} */ text) => /\p{L}{2}|[{<#]|\dx\d+:/u.test(text);

/** Whether a text is a link or a piece of one, perhaps among words, but has no line of clues. */
const isLink = (/** @type {string} */ text) =>
  /:\/\/|\.html\b|#v=|&columns=/.test(text) && !/^\W*\d+[^\d\s]?([\s,;]|$)/m.test(text);

/** With blots, the totals need not agree. */
const isBalanced = (/** @type {Puzzle} */ puzzle) =>
  variantOf(puzzle) === "blots" || sumOf(puzzle.rows) === sumOf(puzzle.columns);

/** @type {(reading: Reading) => Puzzle} */
const withGoal = ({ puzzle, goal }) => (goal ? { ...puzzle, goal } : puzzle);

/** Says what was assumed about the layout, until the next edit. */
export function showRemark(/** @type {{remark?: string}} */ { remark }) {
  byId("remark").textContent = remark ?? "";
  byId("remark").hidden = !remark;
}

/** Says why something was not opened, until the next edit. */
function complain(/** @type {unknown} */ error) {
  endToast();
  notice("opening", messageOf(error));
  byId("notices").scrollIntoView({ block: "nearest" });
}

/** Gives the text or the file that was pasted or dropped. */
function inputOf(/** @type {DataTransfer | null} */ transfer) {
  const text = transfer?.getData("text") ?? "";
  // Spreadsheets and word processors add a picture of what was copied.
  const isFormattedText = transfer?.types.includes("text/html") && text && !isLink(text);
  return isFormattedText ? text : (transfer?.files[0] ?? text);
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
  const boxAt = (/** @type {EventTarget | null} */ target) => boxes.find((box) => box === target);
  /** Text that goes into any other field, such as Author, is only that field's text. */
  const isOtherField = (/** @type {EventTarget | null} */ target) =>
    isTextField(target) && !boxAt(target);

  /** @type {(input: string | File, format?: string) => Promise<void>} */
  async function open(input, format = "") {
    if (isBusy()) toast("It will be read in a moment.");
    const before = typed();
    const drawn = input instanceof File ? await readPixels(input, format === "png") : null;
    if (!drawn && isPicture(input)) {
      endToast();
      dialog.close();
      return scan(input);
    }
    const found = drawn ? { readings: [drawn] } : await read(input, format);
    if (typed() !== before) return toast("The boxes changed meanwhile, so they were left alone.");
    byId("scanner", HTMLDialogElement).close();
    show(found);
  }

  /** @type {(input: string | File, transfer: DataTransfer | null) => Promise<void>} */
  async function openTransferred(input, transfer) {
    const files = transfer?.files.length ?? 0;
    try {
      await open(input);
      if (input instanceof File && files > 1) {
        notice("files", `Only ${input.name} was opened, as the page takes one file at a time.`);
      }
    } catch (error) {
      complain(error);
    }
  }

  /** @type {(found: Found, put?: (puzzle: Puzzle) => void) => void} */
  function show({ readings, faults = [], more }, put = currentPuzzle.open.bind(currentPuzzle)) {
    offerCollection(readings);
    put(withGoal(readings[0]));
    showRemark(readings[0]);
    dialog.close();
    pastedText.value = "";
    const opened = `Opened ${more ? "the first " : ""}${plural(readings.length, "puzzle")}.`;
    if (faults.length) complain(`${opened} Left out ${faults.length}. ${messageOf(faults[0])}`);
    else toast(opened);
  }

  /** The list of a file's puzzles shows only while one of them is open. */
  function offerCollection(/** @type {Reading[]} */ readings) {
    const label = (/** @type {Reading} */ { puzzle }, /** @type {number} */ i) =>
      new Option(`${i + 1}. ${puzzle.title ?? "Untitled"} (${sizeText(puzzle)})`);
    const keys = readings.map((reading) => JSON.stringify(withGoal(reading)));
    collection.replaceChildren(...readings.map(label));
    collection.onchange = () => {
      const reading = readings[collection.selectedIndex];
      currentPuzzle.open(withGoal(reading));
      showRemark(reading);
    };
    currentPuzzle.onSwitch = () => {
      const key = JSON.stringify(clueBoxes.contents.opened);
      if (keys[collection.selectedIndex] !== key) collection.selectedIndex = keys.indexOf(key);
      collection.hidden = readings.length < 2 || !keys.includes(key);
    };
  }

  /** Some formats are only lines of numbers, as a box is. The visitor decides which was meant. */
  async function pasted(/** @type {string} */ text, /** @type {boolean} */ isAlone) {
    const before = typed();
    // What is wrong with a list of numbers is shown beside its box.
    const found = await read(text, "").catch((error) => {
      const isMeantWhole = hasMoreThanClues(text) && !clueBoxes.holdsClues(text);
      if (isMeantWhole && typed() === before) complain(error);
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

  const openFromDialog = (/** @type {string | File} */ input) =>
    open(input, byId("read-as", HTMLSelectElement).value).catch((error) => {
      endToast();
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

  document.onpaste = (event) => {
    const input = inputOf(event.clipboardData);
    const isText = typeof input === "string";
    if (!input || (isText && isOtherField(event.target))) return;
    if (isDialogOpen() && !isPicture(input)) return;
    const box = boxAt(event.target);
    if (!box || !isText || isLink(input)) {
      event.preventDefault();
      openTransferred(input, event.clipboardData);
      return;
    }
    // A paste into a box is a whole puzzle only if it replaces the box, and is not just clues.
    const replacesAll = box.selectionEnd - box.selectionStart >= box.value.trim().length;
    if (!replacesAll) return;
    // The text lands in the box first, and stays there if it is no puzzle.
    if (typed().trim() !== "|") currentPuzzle.replace(() => {}, true);
    const isAlone = boxes.every((other) => other === box || !other.value.trim());
    setTimeout(pasted, 0, input, isAlone);
  };
  // A phone's keyboard can put in the clipboard's text as if it were typed, with no paste.
  for (const box of boxes) {
    box.addEventListener("beforeinput", (event) => {
      if (!event.cancelable || !event.data || !isLink(event.data)) return;
      event.preventDefault();
      openTransferred(event.data, null);
    });
  }
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const input = inputOf(event.dataTransfer);
    const isText = typeof input === "string";
    const isClues = isText && boxAt(event.target) && clueBoxes.holdsClues(input);
    if (!input || isClues || (isText && isOtherField(event.target))) return;
    event.preventDefault();
    openTransferred(input, event.dataTransfer);
  };

  // A whole puzzle may have been pasted before this script ran.
  const early = boxes.filter((box) => box.value.trim());
  if (early.length === 1 && currentPuzzle.wasTypedEarly) pasted(early[0].value, true);
}
