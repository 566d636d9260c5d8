// Hands a file to the browser's downloads.

import { make } from "./dom.js";

/**
 * The file is named after the puzzle's title, if that has any letters or digits.
 * @type {(content: BlobPart, title: string | undefined, suffix: string) => void}
 */
export function saveFile(content, title, suffix) {
  const words = title?.match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
  const stem = words.join("-").slice(0, 60).toLowerCase();
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: stem + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
