// The editor's page. The fragment names a draft, or holds a puzzle to start from.

import { byId, endToast, notice, setEnabled, toast } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-taps.js";
import { setUpPrintout } from "../printout.js";
import { warmUp } from "../python.js";
import { onStoredElsewhere } from "../storage.js";
import { setUpPaletteDialog } from "./dialogs/palette.js";
import { allDrafts, loadDraft, loadUnderlay } from "./saved-drawings.js";
import { puzzleOf, sizeOf } from "./drawing.js";
import { setUpClipboard } from "./clipboard.js";
import { setUpStorageWarning } from "./storage/warning.js";
import { Workspace } from "./workspace.js";
import { setUpFinishPanel } from "./panels/finish.js";
import { Strokes } from "./strokes.js";
import { setUpKeys } from "./keys.js";
import { setUpDraftsDialog } from "./dialogs/drafts.js";
import { MendPanel } from "./panels/mend.js";
import { setUpSizePanel } from "./panels/size.js";
import { LiveVerdict } from "./verdict.js";
import { NewDrawingDialog } from "./dialogs/new-drawing.js";
import { Suggestions } from "./panels/suggestions.js";
import { DrawingBoard } from "./drawing-board.js";
import { Toolbox } from "./toolbox.js";

/** @import {Drawing} from "./drawing.js" */

const PARTED = "Another tab changed a draft that was not saved here. Both are among your drafts.";
const MISSING = "That draft is not in this browser, or cannot be read.";

const workspace = new Workspace(changed, () => notice("opening", PARTED), toast);
const drawingBoard = new DrawingBoard();
const toolbox = new Toolbox(() => {
  strokes.refresh();
  drawingBoard.showMirror(toolbox.mirror);
});
const strokes = new Strokes(workspace, toolbox, drawingBoard, preview);
drawingBoard.strokeHandler = strokes;
drawingBoard.onNumber = (axis, place) => strokes.toggleBlot(axis, place);
const liveVerdict = new LiveVerdict(drawingBoard, refreshPanels);
const mendPanel = new MendPanel(
  workspace,
  liveVerdict,
  new Suggestions(workspace, drawingBoard, preview),
);
const newDrawing = new NewDrawingDialog(workspace);
const showSize = setUpSizePanel(workspace);
const showFinish = setUpFinishPanel(workspace, liveVerdict);
const showList = setUpDraftsDialog(workspace);
const showStorageWarning = setUpStorageWarning(workspace);
strokes.selected = setUpClipboard(strokes, (input) => newDrawing.open(input));
let shownId = "";
let shownDrawing = workspace.drawing;
let isRouting = false;

function refreshPanels() {
  mendPanel.refresh();
  showFinish();
}

/** @param {Drawing} [drawing] It is shown in place of the real one. Without it, a preview ends. */
function preview(drawing) {
  if ((drawing ?? workspace.drawing) === liveVerdict.drawing) return;
  for (const card of byId("suggestions").children) card.ariaCurrent = null;
  drawingBoard.outline([]);
  drawingBoard.show(drawing ?? workspace.drawing);
  liveVerdict.watch(drawing ?? workspace.drawing, workspace.aim, Boolean(drawing));
}

function changed() {
  const { id, drawing, credits, aim, steps } = workspace;
  if (shownId !== id || shownDrawing !== drawing) {
    // A message is about the drawing as it was.
    endToast();
    notice("opening");
    drawingBoard.outline([]);
    shownDrawing = drawing;
  }
  if (shownId !== id) {
    // Back leads only to a draft that the visitor chose, and that is still there.
    const isWayBack = !isRouting && loadDraft(shownId);
    if (isWayBack) history.pushState(null, "", `#drawing=${id}`);
    else history.replaceState(null, "", `#drawing=${id}`);
    shownId = id;
    drawingBoard.setUnderlay(loadUnderlay(id));
  }
  if (drawing !== liveVerdict.drawing) drawingBoard.outline([]);
  drawingBoard.show(drawing);
  liveVerdict.watch(drawing, aim, false);
  strokes.refresh();
  toolbox.showPalette(drawing.palette);
  byId("name").textContent = `${credits.title || "Untitled"} · ${sizeOf(drawing)}`;
  setEnabled("undo", steps.past.length > 0);
  setEnabled("redo", steps.future.length > 0);
  showStorageWarning();
  showSize();
  showList();
  refreshPanels();
}

async function route() {
  const fragment = location.hash;
  const named = /^#drawing=(.*)/.exec(fragment)?.[1];
  shownId = "";
  isRouting = true;
  if (!named || !workspace.open(named)) {
    if (workspace.id) changed();
    else if (!allDrafts().some(([id]) => workspace.open(id))) workspace.start(workspace.drawing);
    if (named) notice("opening", MISSING);
  }
  if (fragment.startsWith("#v=")) await newDrawing.open(fragment);
  isRouting = false;
}

/** @param {Element} [tab] On a phone, the board has all the room while none is open. */
function openPanel(tab) {
  for (const other of byId("tabs").children) {
    other.ariaExpanded = String(other === tab);
    byId(other.getAttribute("aria-controls") ?? "").hidden = other !== tab;
  }
  if (!workspace.id) return;
  preview();
  refreshPanels();
}

const isRoomy = () => getComputedStyle(byId("studio")).getPropertyValue("--roomy") === "1";
for (const tab of byId("tabs").querySelectorAll("button")) {
  tab.onclick = () => openPanel(tab.ariaExpanded === "true" && !isRoomy() ? undefined : tab);
}
openPanel(isRoomy() ? byId("tabs").children[0] : undefined);
byId("undo").onclick = () => workspace.undo();
byId("redo").onclick = () => workspace.redo();
setUpPaletteDialog(workspace, toolbox);
guardAgainstDoubleTaps();
setUpKeys(strokes);
onStoredElsewhere(() => {
  workspace.catchUp();
  showList();
}, new AbortController().signal);
setUpPrintout(() => {
  const { drawing, credits } = workspace;
  const title = byId("titled", HTMLInputElement).checked ? credits.title : undefined;
  const isTimed = byId("timed", HTMLInputElement).checked;
  return { puzzle: { ...puzzleOf(drawing), ...credits, title }, isTimed };
});
// In the studio, a notice has a place where it pushes nothing aside.
byId("studio").append(byId("notices"));
byId("loading").remove();
onhashchange = route;
route();
// What was unsaved before a reload may have room now, or may have been overtaken.
workspace.saveAgain();
warmUp();
