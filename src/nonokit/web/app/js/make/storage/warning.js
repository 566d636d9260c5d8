// What the page says and does while the browser is not keeping a draft.

import { button, byId, warnWhile } from "../../dom.js";
import { downloadDraft } from "../draft-file.js";
import { isSaved, unsavedIds } from "../saved-drawings.js";

/** @import {Workspace} from "../workspace.js" */

const THIS_ONE =
  "This browser is not keeping your drawing: its storage is full or turned off. " +
  "Download it, or delete some drafts.";
const ANOTHER = "Another of your drafts is not saved, and will go when this tab is closed.";

/**
 * Returns a function that brings the warning up to date.
 * @type {(workspace: Workspace) => () => void}
 */
export function setUpStorageWarning(workspace) {
  const download = button("Download", () => downloadDraft(workspace));
  download.ariaLabel = "Download this draft";
  const show = button("Show", () => byId("drawings").click());
  // Another tab may have made room meanwhile.
  function retry() {
    if (unsavedIds().length) workspace.saveAgain();
  }
  onfocus = retry;
  onbeforeunload = (event) => {
    retry();
    if (unsavedIds().length) event.preventDefault();
  };
  return () => {
    const isUnsaved = !isSaved(workspace.id);
    byId("unsaved").hidden = !isUnsaved;
    byId("drawings").classList.toggle("flagged", unsavedIds().length > 0);
    warnWhile("storage", isUnsaved, THIS_ONE, download);
    warnWhile("other-storage", !isUnsaved && unsavedIds().length > 0, ANOTHER, show);
  };
}
