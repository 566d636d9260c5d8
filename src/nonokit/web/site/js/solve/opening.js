// The ways in for a whole puzzle: a paste, a drop, a file, an ID or a link.

import { button, byId, make, messageOf, plural, toast } from "../dom.js";
import { puzzleIn } from "../links.js";
import { sizeText, sumOf } from "../puzzle.js";
import { call, isBusy } from "../python.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Editor} from "./editor.js" */

/** @typedef {{puzzle: Puzzle, remark?: string, ordered?: boolean}} Reading */
/** @typedef {{readings: Reading[], faults?: string[], more?: boolean}} Found */

const MAX_BYTES = 20_000_000;

/**
 * @param {string | File} input
 * @param {string} format Empty to detect it.
 * @returns {Promise<Found>}
 */
async function read(input, format) {
  const fields = { format: format || null };
  if (typeof input === "string") {
    const ours = puzzleIn(/^\s*\S*(#v=\S*)\s*$/.exec(input)?.[1] ?? "");
    return ours
      ? { readings: [{ puzzle: ours, ordered: true }] }
      : call("read", { ...fields, data: input });
  }
  if (input.size > MAX_BYTES) throw new Error(`${input.name} is too large for this page`);
  const data = new Uint8Array(await input.arrayBuffer());
  return call("read", { ...fields, source: input.name }, { data });
}

/** Says what was assumed about the layout, until the next edit. */
export function showRemark(/** @type {{remark?: string}} */ { remark }) {
  byId("remark").textContent = remark ?? "";
  byId("remark").hidden = !remark;
}

/** @param {Editor} editor */
export function offerOpening(editor) {
  const dialog = byId("opener", HTMLDialogElement);
  const collection = byId("collection", HTMLSelectElement);
  const file = byId("file", HTMLInputElement);
  const boxes = Object.values(editor.boxes);
  const typed = () => boxes.map((box) => box.value).join("|");

  /** @type {(input: string | File, format?: string) => Promise<void>} */
  async function open(input, format = "") {
    if (isBusy()) toast("It will be read as soon as the solver is free.");
    const before = typed();
    const found = await read(input, format);
    if (typed() !== before) return toast("The boxes changed meanwhile, so they were left alone.");
    show(found);
  }

  /** @param {Found} found */
  function show({ readings, faults = [], more }) {
    const label = (/** @type {Reading} */ { puzzle }, /** @type {number} */ i) =>
      new Option(`${i + 1}. ${puzzle.title ?? "Untitled"} (${sizeText(puzzle)})`);
    collection.replaceChildren(...readings.map(label));
    collection.hidden = readings.length < 2;
    collection.onchange = () => {
      editor.load(readings[collection.selectedIndex].puzzle);
      showRemark(readings[collection.selectedIndex]);
    };
    editor.replace(readings[0].puzzle);
    showRemark(readings[0]);
    dialog.close();
    const opened = `Opened ${more ? "the first " : ""}${plural(readings.length, "puzzle")}.`;
    toast(faults.length ? `${opened} Left out ${faults.length}. ${messageOf(faults[0])}` : opened);
  }

  /** Some formats are only lines of numbers, as a box is. Which was meant is the reader's call. */
  async function pasted(/** @type {string} */ text) {
    const before = typed();
    // What is wrong with a list of numbers is shown beside its box.
    const found = await read(text, "").catch((error) => {
      if (/\p{L}{2}|[{<#]/u.test(text)) complain(error);
    });
    if (!found || typed() !== before) return;
    const [{ puzzle, ordered }] = found.readings;
    if (ordered && !editor.holdsClues(text)) return show(found);
    if (sumOf(puzzle.rows) !== sumOf(puzzle.columns)) return;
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
  byId("read").onclick = () => {
    const text = byId("pasted", HTMLTextAreaElement).value;
    openFromDialog(file.files?.[0] ?? text);
  };
  file.onchange = () => file.files?.[0] && openFromDialog(file.files[0]);

  document.onpaste = ({ clipboardData, target }) => {
    const input = clipboardData?.files[0] ?? clipboardData?.getData("text");
    if (!input || document.querySelector("dialog[open]")) return;
    const box = boxes.find((box) => box === target);
    if (box && typeof input === "string") {
      // A paste into a box is a whole puzzle only if it replaces the box, and is not just clues.
      const replacesAll = box.selectionEnd - box.selectionStart >= box.value.trim().length;
      if (!replacesAll) return;
      // The text lands in the box first, and stays there if it is no puzzle.
      return void setTimeout(pasted, 0, input);
    }
    open(input).catch(complain);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const input = event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text");
    const isClues = typeof input === "string" && editor.holdsClues(input);
    if (!input || (isClues && event.target instanceof HTMLTextAreaElement)) return;
    event.preventDefault();
    open(input).catch(complain);
  };
}
