// The links and the snippet in the Share dialog, each with its button.

import { byId, toast } from "./dom.js";
import { snippetOf } from "./embed/snippet.js";

/** @import {Puzzle} from "./puzzle.js" */

/** @type {(fieldId: string, buttonId: string, link: string) => void} */
export function showLink(fieldId, buttonId, link) {
  offerToCopy(fieldId, buttonId, link, "The link is copied.");
}

/** @param {Puzzle} puzzle */
export function showSnippet(puzzle) {
  const copied = "The snippet is copied. Paste it into your page’s HTML.";
  offerToCopy("snippet", "copy-snippet", snippetOf(puzzle), copied);
}

/** @type {(fieldId: string, buttonId: string, text: string, copied: string) => void} */
function offerToCopy(fieldId, buttonId, text, copied) {
  const field = byId(fieldId, HTMLInputElement);
  field.value = text;
  byId(buttonId).onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      byId("sharer", HTMLDialogElement).close();
      toast(copied);
    } catch {
      // The browser refused, so the visitor must copy the selected text by hand.
      field.select();
    }
  };
}
