// The dialog that turns an image into a drawing. Python converts it, as `nonokit make` does.

import { byId, capitalised, make, messageOf } from "../../dom.js";
import { sizeText } from "../../puzzle.js";
import { call } from "../../python.js";
import { canvasOf, contextOf, shrunk } from "../../scan/decoding.js";
import { addCropFrame } from "./crop-frame.js";
import { MAX_SIDE, blankGrid, drawingOf } from "../drawing.js";
import { thumbnailOf } from "../drawing-board.js";

/** @import {Puzzle} from "../../puzzle.js" */
/** @import {Box, Drawing} from "../drawing.js" */
/** @import {Workspace} from "../workspace.js" */
/** @typedef {{style: string, puzzle: Puzzle & {goal: string[]}, box: number[], warning: string}} Candidate */

/** An image shrinks to this many pixels a side, since more would only slow its conversion. */
const CONVERTED = 1200;
/** The image to trace is smaller still, so as not to fill the storage. */
const KEPT = 600;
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

/** If an image may be a puzzle with a pixel for each cell, this lists its inks. Black is 0. */
function inksOfCells(/** @type {HTMLCanvasElement} */ image) {
  if (Math.max(image.width, image.height) > MAX_SIDE) return undefined;
  const pixels = new Uint32Array(
    contextOf(image).getImageData(0, 0, image.width, image.height).data.buffer,
  );
  const inks = new Set(pixels.filter((pixel) => pixel >>> 24).map((pixel) => pixel & 0xffffff));
  inks.delete(0xffffff);
  return inks.size <= Math.max(...COLORS) ? [...inks] : undefined;
}

/**
 * Resolves once the dialog is open.
 * @type {(file: File, workspace: Workspace) => Promise<void>}
 */
export async function importImage(file, workspace) {
  const image = await canvasOf(file, "transparent").catch((error) => {
    throw new Error(`${file.name}: ${error.message}`);
  });
  const dialog = byId("importer", HTMLDialogElement);
  const options = byId("import-options", HTMLFormElement);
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
  let isWaiting = false;
  let isStale = false;
  /**
   * Under each tile's name is what pressing it does.
   * @type {Map<string, () => void>}
   */
  const takers = new Map();
  /** A tile that is pressed while it is out of date is taken as soon as it is up to date. */
  let chosen = "";

  /** @param {string} name */
  function choose(name) {
    if (!options.reportValidity()) return;
    if (isWaiting) chosen = name;
    else takers.get(name)?.();
  }

  /** Asks Python for candidates. If the options change meanwhile, it asks once more afterwards. */
  async function convert() {
    chosen = "";
    if (!options.reportValidity()) return;
    isStale = isWaiting;
    if (!isWaiting) await ask();
  }

  async function ask() {
    isStale = false;
    invert.disabled = Boolean(colors.value);
    const part = partOf(image, crop);
    const { width, height } = part;
    const data = new Uint8Array(contextOf(part).getImageData(0, 0, width, height).data.buffer);
    const request = {
      width,
      size: size.valueAsNumber || null,
      colors: Number(colors.value) || null,
      invert: invert.checked && !invert.disabled,
    };
    isWaiting = true;
    byId("candidates").ariaBusy = "true";
    byId("import-working").hidden = false;
    let fault = "";
    /** @type {Candidate[]} */
    const found = await call("trace", request, { data }).catch((error) => {
      fault = messageOf(error);
      return [];
    });
    isWaiting = false;
    // Another image may have taken this one's place meanwhile.
    if (!image.isConnected) return;
    if (isStale && options.checkValidity()) return ask();
    byId("import-fault").textContent = fault;
    byId("import-warning").textContent = found[0]?.warning ?? "";
    byId("import-working").hidden = true;
    byId("candidates").ariaBusy = "false";
    takers.clear();
    showTiles(tilesOf(found, part));
    if (dialog.open && chosen) choose(chosen);
  }

  /** @type {(found: Candidate[], part: HTMLCanvasElement) => HTMLElement[]} */
  function tilesOf(found, part) {
    /** @type {(candidate: Candidate, grid: string[], name: string, keeps: () => boolean) => HTMLElement} */
    const tile = (candidate, grid, name, keeps) => {
      const drawing = drawingOf(grid, candidate.puzzle);
      takers.set(name, () => {
        const jpeg = shrunk(part, KEPT, "#fff").toDataURL("image/jpeg", 0.7).split(",")[1];
        if (keeps()) workspace.start({ ...drawing, underlay: placeOf(candidate, part) }, { jpeg });
        else workspace.start(drawing);
        dialog.close();
      });
      const item = tileOf(drawing, name, sizeText(candidate.puzzle), () => choose(name));
      item.dataset.name = name;
      return item;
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

  const crop = addCropFrame(byId("cropper"), image, convert);
  options.oninput = ({ target }) => {
    if (target !== keep) convert();
  };
  options.onsubmit = (event) => event.preventDefault();
  byId("import-fault").textContent = "";
  byId("import-warning").textContent = "";
  byId("candidates").replaceChildren();
  dialog.showModal();
  convert();
}

/**
 * Shows new candidates. One that is there already keeps its button and its place, as a finger may
 * be on its way to it.
 * @param {HTMLElement[]} tiles
 */
function showTiles(tiles) {
  const fresh = new Map(tiles.map((tile) => [tile.dataset.name, tile]));
  for (const old of byId("candidates").querySelectorAll("li")) {
    const tile = fresh.get(old.dataset.name);
    if (tile) old.children[0].replaceChildren(...tile.children[0].childNodes);
    else old.remove();
    fresh.delete(old.dataset.name);
  }
  byId("candidates").append(...fresh.values());
}

/**
 * Says where the image lies on the candidate's grid, in cells.
 * @type {(candidate: Candidate, part: HTMLCanvasElement) => Box}
 */
function placeOf({ puzzle, box: [left, top, right, bottom] }, { width, height }) {
  const across = puzzle.columns.length / (right - left);
  const down = puzzle.rows.length / (bottom - top);
  return {
    left: -left * across,
    top: -top * down,
    right: (width - left) * across,
    bottom: (height - top) * down,
  };
}
