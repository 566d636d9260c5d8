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
/** @import {Workspace} from "../workspace.js" */

/**
 * Returns a function that brings the list up to date.
 * @type {(workspace: Workspace) => () => void}
 */
export function setUpDraftsDialog(workspace) {
  const dialog = byId("lister", HTMLDialogElement);
  /**
   * A deleted draft can be brought back until the page is closed.
   * @type {Map<string, {draft: Draft, jpeg?: string}>}
   */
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
    open.onclick = () => {
      if (workspace.open(id)) dialog.close();
    };
    if (gone) {
      const restore = () => {
        saveDraft(id, draft);
        saveUnderlay(id, gone.jpeg);
        deleted.delete(id);
        workspace.changed();
      };
      return make("li", {}, open, button("Bring back", restore));
    }
    const copy = () => workspace.start(drawing, { credits, aim, jpeg: loadUnderlay(id) });
    const remove = () => {
      deleted.set(id, { draft, jpeg: loadUnderlay(id) });
      deleteDraft(id);
      saveAgain();
      if (id !== workspace.id) return workspace.changed();
      const next = allDrafts().find(([, other]) => other);
      if (!next || !workspace.open(next[0])) workspace.start(drawingOf(blankGrid(20, 20)));
    };
    const actions = [button("Copy", copy, "quiet"), button("Delete", remove, "quiet")];
    return make("li", { ariaCurrent: String(id === workspace.id) }, open, ...actions);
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
    // Another tab may have saved a deleted draft again.
    for (const [id] of allDrafts()) deleted.delete(id);
    list();
    dialog.showModal();
  };
  return () => {
    if (dialog.open) list();
  };
}
