// The dialog that turns an image into a drawing. Python converts it, as `nonokit make` does.

import { byId, capitalised, make, messageOf } from "../../dom.js";
import { sizeText } from "../../puzzle.js";
import { call } from "../../python.js";
import { canvasOf, penOf, shrunk } from "../../scan/decoding.js";
import { offerCropping } from "./crop-frame.js";
import { MAX_SIDE, blankGrid, drawingOf } from "../drawing.js";
import { thumbnailOf } from "../drawing-board.js";

/** @import {Puzzle} from "../../puzzle.js" */
/** @import {Box, Drawing} from "../drawing.js" */
/** @import {Easel} from "../workspace.js" */
/** @typedef {{style: string, puzzle: Puzzle & {goal: string[]}, box: number[]}} Candidate */

/** In pixels. More would only slow the conversion, or fill the storage. */
const [CONVERTED, KEPT] = [1200, 600];
const COLORS = [2, 3, 4, 5, 6, 8, 10, 12, 26];

/** @type {(drawing: Drawing | undefined, name: string, detail: string, take: () => void) => HTMLElement} */
export function tileOf(drawing, name, detail, take) {
  const thumb = make("span", { className: "thumb" }, drawing ? thumbnailOf(drawing) : "");
  const tile = make("button", { onclick: take }, thumb, name, make("small", {}, detail));
  return make("li", {}, tile);
}

/** @type {(image: HTMLCanvasElement, shares: Box) => HTMLCanvasElement} */
function partOf(image, shares) {
  const [x, right] = [shares.left, shares.right].map((share) => Math.round(share * image.width));
  const [y, bottom] = [shares.top, shares.bottom].map((share) => Math.round(share * image.height));
  const [width, height] = [right - x, bottom - y].map((side) => Math.max(1, side));
  return shrunk(image, CONVERTED, "transparent", [x, y, width, height]);
}

/** Its colours other than paper, with 0 for black, if it is a puzzle at a pixel for each cell. */
function inksOfCells(/** @type {HTMLCanvasElement} */ image) {
  if (Math.max(image.width, image.height) > MAX_SIDE) return undefined;
  const pixels = new Uint32Array(
    penOf(image).getImageData(0, 0, image.width, image.height).data.buffer,
  );
  const inks = new Set(pixels.filter((pixel) => pixel >>> 24).map((pixel) => pixel & 0xffffff));
  inks.delete(0xffffff);
  return inks.size <= Math.max(...COLORS) ? [...inks] : undefined;
}

/** @type {(file: File, easel: Easel) => Promise<void>} It ends once the dialog is open. */
export async function importImage(file, easel) {
  const image = await canvasOf(file, "transparent").catch((error) => {
    throw new Error(`${file.name}: ${error.message}`);
  });
  const [dialog, options] = [
    byId("importer", HTMLDialogElement),
    byId("import-options", HTMLFormElement),
  ];
  const [size, invert, keep] = ["size", "invert", "keep"].map((id) =>
    byId(`import-${id}`, HTMLInputElement),
  );
  const colors = byId("import-colors", HTMLSelectElement);
  if (colors.length === 1) colors.append(...COLORS.map((n) => new Option(`Up to ${n}`, String(n))));
  const inks = inksOfCells(image);
  if (inks) {
    size.valueAsNumber = Math.max(image.width, image.height);
    colors.value = inks.some(Boolean) ? String(COLORS.at(-1)) : "";
  } else size.value = "";
  invert.checked = false;
  let [isAsking, isStale] = [false, false];

  /** One call at a time, and then one more for whatever has changed meanwhile. */
  async function convert() {
    isStale = isAsking;
    if (isAsking || !options.reportValidity()) return;
    invert.disabled = Boolean(colors.value);
    const part = partOf(image, crop);
    const { width, height } = part;
    const data = new Uint8Array(penOf(part).getImageData(0, 0, width, height).data.buffer);
    const question = {
      width,
      size: size.valueAsNumber || null,
      colors: Number(colors.value) || null,
      invert: invert.checked && !invert.disabled,
    };
    byId("candidates").inert = isAsking = true;
    byId("import-working").hidden = false;
    let fault = "";
    /** @type {Candidate[]} */
    const found = await call("trace", question, { data }).catch((error) => {
      fault = messageOf(error);
      return [];
    });
    isAsking = false;
    if (!image.isConnected) return; // as another has taken its place
    if (isStale) return convert();
    byId("import-fault").textContent = fault;
    byId("import-working").hidden = true;
    byId("candidates").inert = false;
    byId("candidates").replaceChildren(...tilesOf(found, part));
  }

  /** @type {(found: Candidate[], part: HTMLCanvasElement) => HTMLElement[]} */
  function tilesOf(found, part) {
    /** @type {(candidate: Candidate, grid: string[], name: string, keeps: () => boolean) => HTMLElement} */
    const tile = (candidate, grid, name, keeps) => {
      const drawing = drawingOf(grid, candidate.puzzle);
      return tileOf(drawing, name, sizeText(candidate.puzzle), () => {
        const jpeg = shrunk(part, KEPT, "#fff").toDataURL("image/jpeg", 0.7).split(",")[1];
        if (keeps()) easel.start({ ...drawing, underlay: placeOf(candidate, part) }, { jpeg });
        else easel.start(drawing);
        dialog.close();
      });
    };
    const styled = found.map((one) =>
      tile(one, one.puzzle.goal, capitalised(one.style), () => keep.checked),
    );
    const empty = found.slice(0, 1).map((one) => {
      const grid = blankGrid(one.puzzle.columns.length, one.puzzle.rows.length);
      return tile(one, grid, "Trace it myself", () => true);
    });
    return [...styled, ...empty];
  }

  const crop = offerCropping(byId("cropper"), image, convert);
  options.onchange = ({ target }) => target !== keep && convert();
  options.onsubmit = (event) => event.preventDefault();
  byId("import-fault").textContent = "";
  byId("candidates").replaceChildren();
  dialog.showModal();
  convert();
}

/** @type {(candidate: Candidate, part: HTMLCanvasElement) => Box} Where it lies, in cells. */
function placeOf({ puzzle, box: [left, top, right, bottom] }, { width, height }) {
  const [across, down] = [
    puzzle.columns.length / (right - left),
    puzzle.rows.length / (bottom - top),
  ];
  return {
    left: -left * across,
    top: -top * down,
    right: (width - left) * across,
    bottom: (height - top) * down,
  };
}
