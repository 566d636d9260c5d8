// The dialog that lists the drafts.

import { button, byId, make } from "../../dom.js";
import {
  allDrafts,
  deleteDraft,
  loadUnderlay,
  saveAgain,
  saveDraft,
  saveUnderlay,
} from "../saved-drawings.js";
import { blankGrid, drawingOf, sizeOf } from "../drawing.js";
import { thumbnailOf } from "../drawing-board.js";

/** @import {Draft} from "../saved-drawings.js" */
/** @import {Easel} from "../workspace.js" */

/** @type {(easel: Easel) => () => void} Returns what brings it up to date. */
export function offerListing(easel) {
  const dialog = byId("lister", HTMLDialogElement);
  /** @type {Map<string, {draft: Draft, jpeg?: string}>} They can come back until the page goes. */
  const deleted = new Map();

  /** @type {(id: string, draft: Draft) => HTMLElement} */
  function itemOf(id, draft) {
    const { drawing, credits, aim, time } = draft;
    const name = credits.title || "Untitled";
    const when = new Date(time).toLocaleString("en-GB", {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const words = make(
      "span",
      {},
      make("b", {}, name),
      make("small", {}, `${sizeOf(drawing)} · ${when}`),
    );
    const thumb = make("span", { className: "thumb" }, thumbnailOf(drawing));
    const gone = deleted.get(id);
    const open = make("button", { className: "look", disabled: Boolean(gone) }, thumb, words);
    open.onclick = () => easel.open(id) && dialog.close();
    if (gone) {
      const restore = () => {
        saveDraft(id, draft);
        saveUnderlay(id, gone.jpeg);
        deleted.delete(id);
        easel.changed();
      };
      return make("li", {}, open, button("Bring back", restore));
    }
    const copy = () => easel.start(drawing, { credits, aim, jpeg: loadUnderlay(id) });
    const remove = () => {
      deleted.set(id, { draft, jpeg: loadUnderlay(id) });
      deleteDraft(id);
      saveAgain();
      if (id !== easel.id) return easel.changed();
      const next = allDrafts().find(([, other]) => other);
      if (!next || !easel.open(next[0])) easel.start(drawingOf(blankGrid(20, 20)));
    };
    const actions = [button("Copy", copy, "quiet"), button("Delete", remove, "quiet")];
    return make("li", { ariaCurrent: String(id === easel.id) }, open, ...actions);
  }

  function list() {
    const kept = allDrafts();
    const drafts = kept.flatMap(([id, draft]) => (draft && !deleted.has(id) ? { id, draft } : []));
    drafts.push(...[...deleted].map(([id, { draft }]) => ({ id, draft })));
    drafts.sort((a, b) => b.draft.time - a.draft.time);
    const strange = kept
      .filter(([, draft]) => !draft)
      .map(() =>
        make("li", { className: "aside" }, "A draft that is damaged, or from a newer nonokit"),
      );
    byId("list").replaceChildren(...drafts.map(({ id, draft }) => itemOf(id, draft)), ...strange);
  }

  byId("drawings").onclick = () => {
    for (const [id] of allDrafts()) deleted.delete(id); // which another tab has saved again
    list();
    dialog.showModal();
  };
  return () => dialog.open && list();
}
