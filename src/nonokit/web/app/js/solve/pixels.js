// Opens a PNG that has a pixel for each cell. The browser decodes it, and Python reads the pixels
// by the same rule as the command.

import { make } from "../dom.js";
import { MAX_SIDE } from "../puzzle.js";
import { call } from "../python.js";
import { canvasOf, contextOf } from "../scan/decoding.js";

/** @import {Reading} from "../reading.js" */

const PNG_SIGNATURE = 0x89504e47;
// A PNG's header has its width and its height at these bytes.
const [WIDTH_AT, HEIGHT_AT, HEADER_BYTES] = [16, 20, 24];
const BY_PIXEL =
  "Each pixel was taken for a cell. If it is a screenshot, press Scan and choose it.";

/**
 * Gives the puzzle that a file's pixels draw, or null if it is not such a file.
 * @param {File} file
 * @param {boolean} isStated The visitor has named the format, so it is no screenshot.
 * @returns {Promise<Reading | null>}
 */
export async function readPixels(file, isStated) {
  const image = await smallPngIn(file);
  if (!image) return null;
  const { width } = image;
  const data = new Uint8Array(await file.arrayBuffer());
  const reading = await call("read_pixels", { pixels: [...image.data], width }, { data });
  if (!reading?.mayBeScreenshot || isStated) return reading;
  if (await isScannable(file)) return null;
  return { ...reading, remark: `${BY_PIXEL} ${reading.remark}`.trim() };
}

/** @param {File} file */
async function isScannable(file) {
  const canvas = await canvasOf(file);
  const { width, height } = canvas;
  const data = new Uint8Array(contextOf(canvas).getImageData(0, 0, width, height).data.buffer);
  /** @type {{fault?: string}[]} */
  const found = await call("scan", { width }, { data }).catch(() => []);
  return found.some(({ fault }) => !fault);
}

/** @type {(file: File) => Promise<ImageData | null>} */
async function smallPngIn(file) {
  const header = new DataView(await file.slice(0, HEADER_BYTES).arrayBuffer());
  if (header.byteLength < HEADER_BYTES || header.getUint32(0) !== PNG_SIGNATURE) return null;
  if (Math.max(header.getUint32(WIDTH_AT), header.getUint32(HEIGHT_AT)) > MAX_SIDE) return null;
  // A colour profile would change the colours, which the command takes as they are written.
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error(`${file.name}: the picture is damaged or cut short, so it cannot be read`);
  });
  const { width, height } = bitmap;
  const context = contextOf(make("canvas", { width, height }));
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, width, height);
}
