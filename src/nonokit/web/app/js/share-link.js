// A link in the Share dialog, with its button.

import { byId, toast } from "./dom.js";

/** @type {(fieldId: string, buttonId: string, link: string) => void} */
export function showLink(fieldId, buttonId, link) {
  const field = byId(fieldId, HTMLInputElement);
  field.value = link;
  byId(buttonId).onclick = async () => {
    try {
      await navigator.clipboard.writeText(link);
      byId("sharer", HTMLDialogElement).close();
      toast("The link is copied.");
    } catch {
      // The browser refused, so the visitor must copy the selected link by hand.
      field.select();
    }
  };
}
