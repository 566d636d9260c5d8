// The editor's page. The fragment names a draft, or holds a puzzle to start from.

import { byId, notice, warnWhile } from "../dom.js";
import { warmUp } from "../python.js";
import { onStoredElsewhere } from "../storage.js";
import { offerColors } from "./dialogs/palette.js";
import { allDrafts, isAllSaved, loadDraft, loadUnderlay } from "./saved-drawings.js";
import { sizeOf } from "./drawing.js";
import { Easel } from "./workspace.js";
import { offerFinishing } from "./panels/finish.js";
import { Hand } from "./strokes.js";
import { offerKeys } from "./keys.js";
import { offerListing } from "./dialogs/drafts.js";
import { Mending } from "./panels/mend.js";
import { offerResizing } from "./panels/size.js";
import { Seeing } from "./verdict.js";
import { Starting } from "./dialogs/new-drawing.js";
import { Suggestions } from "./panels/suggestions.js";
import { Surface } from "./drawing-board.js";
import { Toolbox } from "./toolbox.js";

/** @import {Drawing} from "./drawing.js" */

const UNSAVED =
  "This browser is not keeping your drawing: its storage is full or turned off. " +
  "Download it under Finish, or delete some drafts.";
const MISSING = "That draft is not in this browser, or cannot be read.";

const easel = new Easel(changed);
const surface = new Surface();
const toolbox = new Toolbox(() => {
  hand.refresh();
  surface.showMirror(toolbox.mirror);
});
const hand = (surface.hand = new Hand(easel, toolbox, surface, preview));
const seeing = new Seeing(surface, refreshPanels);
const mending = new Mending(easel, seeing, new Suggestions(easel, surface, preview));
const starting = new Starting(easel);
const [showSize, showFinish] = [offerResizing(easel), offerFinishing(easel, seeing)];
const showList = offerListing(easel);
let [shownId, isRouting] = ["", false];

function refreshPanels() {
  mending.refresh();
  showFinish();
}

/** @param {Drawing} [drawing] Shown in place of the easel's, or without one no longer. */
function preview(drawing) {
  if ((drawing ?? easel.drawing) === seeing.drawing) return;
  for (const card of byId("suggestions").children) card.ariaCurrent = null;
  surface.outline([]);
  surface.show(drawing ?? easel.drawing);
  seeing.watch(drawing ?? easel.drawing, easel.aim, Boolean(drawing));
}

function changed() {
  const { id, drawing, credits, aim, steps } = easel;
  if (shownId !== id) {
    // Back leads only to a draft that the visitor chose, and that is still there.
    const isWayBack = !isRouting && loadDraft(shownId);
    history[isWayBack ? "pushState" : "replaceState"](null, "", `#drawing=${(shownId = id)}`);
    surface.setUnderlay(loadUnderlay(id));
  }
  if (drawing !== seeing.drawing) surface.outline([]);
  surface.show(drawing);
  seeing.watch(drawing, aim, false);
  hand.refresh();
  toolbox.showPalette(drawing.palette);
  byId("name").textContent = `${credits.title || "Untitled"} · ${sizeOf(drawing)}`;
  byId("undo", HTMLButtonElement).disabled = !steps.past.length;
  byId("redo", HTMLButtonElement).disabled = !steps.future.length;
  warnWhile("storage", !isAllSaved(), UNSAVED);
  showSize();
  showList();
  refreshPanels();
}

async function route() {
  const fragment = location.hash;
  const named = /^#drawing=(.*)/.exec(fragment)?.[1];
  [shownId, isRouting] = ["", true];
  if (!named || !easel.open(named)) {
    if (named) notice("opening", MISSING);
    if (easel.id) changed();
    else if (!allDrafts().some(([id]) => easel.open(id))) easel.start(easel.drawing);
  }
  if (fragment.startsWith("#v=")) await starting.open(fragment);
  isRouting = false;
}

/** @param {Element} [tab] On a phone, the board has all the room while none is open. */
function openPanel(tab) {
  for (const other of byId("tabs").children) {
    other.ariaExpanded = String(other === tab);
    byId(other.getAttribute("aria-controls") ?? "").hidden = other !== tab;
  }
  if (!easel.id) return;
  preview();
  refreshPanels();
}

const isRoomy = () => getComputedStyle(byId("studio")).getPropertyValue("--roomy") === "1";
for (const tab of byId("tabs").querySelectorAll("button"))
  tab.onclick = () => openPanel(tab.ariaExpanded === "true" && !isRoomy() ? undefined : tab);
openPanel(isRoomy() ? byId("tabs").children[0] : undefined);
byId("undo").onclick = () => easel.travel("past");
byId("redo").onclick = () => easel.travel("future");
offerColors(easel, toolbox);
offerKeys(hand);
onStoredElsewhere(() => {
  easel.catchUp();
  showList();
}, new AbortController().signal);
onbeforeunload = (event) => void (isAllSaved() || event.preventDefault());
onhashchange = route;
route();
warmUp();
