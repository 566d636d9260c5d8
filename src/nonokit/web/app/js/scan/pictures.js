// The ways into the dialog for a picture, and its way on to the scanner.

import { byId, isTextField } from "../dom.js";
import { call } from "../python.js";
import { isPicture } from "../reading.js";
import { canvasOf, contextOf } from "./decoding.js";

/** @import {Picture} from "./fields.js" */

/** @type {(dialog: HTMLDialogElement, open: (file: File, remark?: string) => void) => void} */
export function takeFiles(dialog, open) {
  for (const [opener, id] of Object.entries({ take: "scan-camera", choose: "scan-file" })) {
    const input = byId(id, HTMLInputElement);
    byId(`scan-${opener}`).onclick = () => input.click();
    input.onchange = () => {
      if (input.files?.[0]) open(input.files[0]);
      input.value = "";
    };
  }
  // These come before the page's own handlers, whose messages the dialog would hide.
  /** @type {(event: Event, transfer: DataTransfer?) => void} */
  const take = (event, transfer) => {
    const [file, ...others] = transfer?.files ?? [];
    const isTyping = isTextField(event.target) && transfer?.getData("text");
    if (!dialog.open || !file || isTyping) return;
    // The page opens a puzzle's own file, wherever it is dropped.
    if (event.type === "drop" && !/^image\/|\/pdf$/.test(file.type) && !isPicture(file)) return;
    event.preventDefault();
    event.stopPropagation();
    open(
      file,
      others.length ? `Only ${file.name} was opened, as it takes one file at a time.` : "",
    );
  };
  addEventListener("paste", (event) => take(event, event.clipboardData), true);
  addEventListener("drop", (event) => take(event, event.dataTransfer), true);
}

/**
 * Earlier pictures are kept for Undo, so a picture holds its file and not its far larger pixels.
 * @type {(chosen: File) => Promise<Picture>}
 */
export async function pictureIn(chosen) {
  const canvas = await canvasOf(chosen);
  // The copy can still be read if the file on the device is changed or deleted.
  const file = new File([await chosen.arrayBuffer()], chosen.name, { type: chosen.type });
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
  return { file, url: URL.createObjectURL(blob), width: canvas.width, height: canvas.height };
}

/** @type {(picture: Picture, guidance: object, signal: AbortSignal) => Promise<any>} */
export async function scanned({ file, width, height }, guidance, signal) {
  const { data } = contextOf(await canvasOf(file)).getImageData(0, 0, width, height);
  return call("scan", { width, ...guidance }, { signal, data: new Uint8Array(data.buffer) });
}
