// Turns a picture's file into a canvas that is upright, and no larger than is of use.

import { make } from "../dom.js";

// These limits match those with which the command reads a picture.
const MOST_PIXELS = 64_000_000;
const LONGEST = 4096;

// Browsers do not decode these kinds, which are known by their first bytes.
const UNDECODED = { PDF: /^%PDF/, TIFF: /^(II[*+]\0|MM\0[*+])/ };

/** @type {(file: File, paper?: string) => Promise<HTMLCanvasElement>} */
export async function canvasOf(file, paper = "#fff") {
  const picture = (await loaded(file)) ?? (await fromHeic(file));
  if (!picture) throw new Error(await whyUndecoded(file));
  if (picture.width * picture.height > MOST_PIXELS) {
    const limit = MOST_PIXELS.toLocaleString("en");
    throw new Error(`the picture has more than ${limit} pixels, which is the limit`);
  }
  return shrunk(picture, LONGEST, paper);
}

/** @param {File} file */
async function whyUndecoded(file) {
  const start = await file.slice(0, 4).text();
  const [kind] = Object.entries(UNDECODED).find(([, signature]) => signature.test(start)) ?? [];
  if (!kind) return "the picture is damaged, or of a kind that cannot be read";
  return `this page cannot read a ${kind}, so open it in a viewer, take a screenshot, and use that`;
}

/**
 * @param {HTMLImageElement | ImageBitmap | HTMLCanvasElement} picture
 * @param {number} longest
 * @param {string} paper
 * @param {[number, number, number, number]} [part] Its left, top, width and height.
 */
export function shrunk(picture, longest, paper, part = [0, 0, picture.width, picture.height]) {
  const scale = Math.min(1, longest / Math.max(part[2], part[3]));
  const [width, height] = part.slice(2).map((side) => Math.ceil(side * scale));
  const canvas = make("canvas", { width, height });
  const context = contextOf(canvas);
  Object.assign(context, { fillStyle: paper, imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, ...part, 0, 0, width, height);
  return canvas;
}

export const contextOf = (/** @type {HTMLCanvasElement} */ canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/**
 * An image element knows its size before it decodes, so a huge picture can be refused cheaply.
 * @type {(file: File) => Promise<HTMLImageElement?>}
 */
function loaded(file) {
  const image = make("img", { src: URL.createObjectURL(file) });
  return new Promise((resolve) => {
    image.onload = image.onerror = () => {
      URL.revokeObjectURL(image.src);
      resolve(image.naturalWidth ? image : null);
    };
  });
}

/** @type {(file: File) => Promise<ImageBitmap | undefined>} */
async function fromHeic(file) {
  if ((await file.slice(4, 8).text()) !== "ftyp") return;
  const worker = new Worker(new URL("heic-worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ bytes: await file.arrayBuffer(), mostPixels: MOST_PIXELS });
  const { data } = await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
  worker.terminate();
  if (data?.error) throw data.error;
  return data?.picture;
}
