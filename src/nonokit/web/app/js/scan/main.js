// The scanning dialog. The solve page loads it when it is first wanted.

import { byId, isTextField, messageOf } from "../dom.js";
import { sizeText } from "../puzzle.js";
import { call } from "../python.js";
import { readPixels } from "../solve/pixels.js";
import { Rings, firstCorners } from "./corners.js";
import { drawPicture, scaleOf } from "./drawing.js";
import { History } from "./history.js";
import { pictureIn, scanned, takeFiles } from "./pictures.js";
import { ReviewPanel, say } from "./review.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Reading} from "../reading.js" */
/** @import {Edit, Picture, Review, Unreadable} from "./fields.js" */
/** @typedef {"reading" | "framing" | "read"} Stage */
/** @typedef {Record<"solve" | "play", (puzzle: Puzzle) => void>} Uses */

const ZOOMED_DIGIT_PX = 18;
const OPEN_BY_PIXEL = "If each of its pixels is a cell, close this and press Open.";

const dialog = byId("scanner", HTMLDialogElement);
const which = byId("scan-which", HTMLSelectElement);
const framing = byId("scan-framing", HTMLFormElement);
const svg = /** @type {SVGSVGElement} */ (byId("scan-frame").firstElementChild);
const history = new History();

/** @type {ReviewPanel | undefined} It is there only while a puzzle is being checked. */
let panel;
/** @type {Rings | undefined} They are there only while corners are being set. */
let rings;
/** @type {Uses} */
let pageUses;
let reading = new AbortController();
/** @type {File | undefined} */
let newestFile;
/** @type {Promise<unknown>} */
let waiting = Promise.resolve();

/** @type {(found?: Review | Unreadable) => Review | undefined} */
const asReview = (found) => (found && "state" in found ? found : undefined);

const shownPuzzle = () => history.now?.found[history.now.place];

/**
 * Runs an action after those before it. An edit takes a moment in Python, and whatever the visitor
 * does next must start from its outcome.
 * @type {(action: () => unknown) => void}
 */
function inTurn(action) {
  waiting = waiting.then(action).catch((error) => complain("That could not be done", error));
}

/** @type {(headline: string, error: unknown) => void} */
function complain(headline, error) {
  panel?.hush();
  say("bad", headline, messageOf(error));
}

/** @param {Stage} stage */
function enter(stage) {
  const shown = {
    intro: false,
    frame: true,
    verdict: false,
    working: stage === "reading",
    undo: true,
    redo: true,
    which: stage !== "reading" && (history.now?.found.length ?? 0) > 1,
    framing: stage === "framing",
    reads: stage === "framing",
    back: Boolean(asReview(shownPuzzle())),
    tools: stage === "read",
    corners: stage === "read",
    zoom: stage === "read",
    uses: stage === "read",
  };
  for (const [name, isShown] of Object.entries(shown)) byId(`scan-${name}`).hidden = !isShown;
  panel?.hide();
  rings?.hide();
  panel = rings = undefined;
  zoom(false);
  byId("scan-side").scrollTop = 0;
  offerUndo();
}

function offerUndo() {
  const isReading = !byId("scan-working").hidden;
  byId("scan-undo", HTMLButtonElement).disabled = isReading || !history.canGo(-1);
  byId("scan-redo", HTMLButtonElement).disabled = isReading || !history.canGo(1);
}

/** Shows the present reading afresh. Where no puzzle was read, it asks for the corners. */
function show() {
  if (!history.now) return;
  const { picture, found, place, news, fault } = history.now;
  // A size that was typed for one grid says nothing of another.
  framing.reset();
  const review = asReview(found[place]);
  if (review) {
    enter("read");
    panel = new ReviewPanel(svg, picture, review, (edit) => inTurn(() => apply(edit, place)));
    refresh();
    return keepFocus(svg);
  }
  const unreadable = /** @type {Unreadable | undefined} */ (found[place]);
  listPuzzles();
  setCorners(new Rings(svg, picture, unreadable?.frame ?? firstCorners(picture)));
  const headline = unreadable ? "This puzzle was not read" : "No puzzle was read";
  say("bad", headline, `${messageOf(unreadable?.fault ?? fault)} ${news}`.trim());
}

/** Brings the puzzle that is being checked up to date. */
function refresh() {
  const review = asReview(shownPuzzle());
  if (!history.now || !review) return;
  const { found, news } = history.now;
  const unread = found.flatMap((one, place) => (asReview(one) ? [] : [place + 1]));
  const others = unread.map((number) => `Puzzle ${number} was not read: choose it above.`);
  listPuzzles();
  offerUndo();
  panel?.show(review, [news, ...others].join(" "));
}

function listPuzzles() {
  const { found = [], place = 0 } = history.now ?? {};
  const options = found.map((one, number) => {
    const puzzle = asReview(one)?.puzzle;
    const what = puzzle ? sizeText(puzzle) : "not read";
    return new Option(`Puzzle ${number + 1} of ${found.length}: ${what}`);
  });
  which.replaceChildren(...options);
  which.selectedIndex = place;
}

/** @type {(edit: Edit, place: number) => Promise<void>} */
async function apply(edit, place) {
  const { now } = history;
  const before = asReview(now?.found[place]);
  if (!now || !before) return;
  const review = await call("scan", { state: before.state, edit });
  // An edit that changes nothing on the page is no step to undo.
  const [was, is] = [before, review].map((one) => JSON.stringify({ ...one, state: "" }));
  if (was !== is) history.add({ ...now, found: now.found.with(place, review), news: "" });
  refresh();
}

/** @param {number} step */
function undoOrRedo(step) {
  if (!byId("scan-working").hidden || !history.canGo(step)) return;
  const { picture, place } = history.now ?? {};
  history.go(step);
  const isSame = history.now?.picture === picture && history.now?.place === place;
  if (panel && isSame && asReview(shownPuzzle())) refresh();
  else show();
}

/** @param {Rings} placed */
function setCorners(placed) {
  enter("framing");
  rings = placed;
  rings.show();
  keepFocus(svg.querySelector("circle"));
}

/** Moves the focus here if the change of stage has hidden the control that had it. */
function keepFocus(/** @type {SVGElement?} */ element) {
  const focused = document.activeElement;
  if (!dialog.contains(focused) || focused?.closest("[hidden]")) element?.focus();
}

/** @param {boolean} isIn */
function zoom(isIn) {
  svg.style.removeProperty("--zoomed");
  byId("scan-zoom").ariaPressed = `${isIn}`;
  if (!isIn || !panel) return;
  const digit = panel.review.digitHeight * scaleOf(svg);
  svg.style.setProperty("--zoomed", `${100 * Math.max(2, ZOOMED_DIGIT_PX / digit)}%`);
  svg.querySelector(".chosen")?.scrollIntoView({ block: "center", inline: "center" });
}

/** @type {(picture: Picture, turn: number) => AbortSignal} */
function startReading(picture, turn) {
  reading.abort();
  reading = new AbortController();
  enter("reading");
  drawPicture(svg, picture, { turn });
  byId("scan-working").textContent = history.now ? "Reading…" : "Loading the scanner, and reading…";
  return reading.signal;
}

/** @type {(file: File, remark?: string) => Promise<void>} */
async function open(file, remark = "") {
  newestFile = file;
  const opened = await Promise.all([pictureIn(file), readPixels(file, true)]).catch((error) =>
    complain("That picture cannot be opened", error),
  );
  await waiting;
  if (!opened || file !== newestFile) return;
  /** @type {[Picture, Reading | null]} */
  const [picture, byPixel] = opened;
  // No screenshot is as small as this, so there is nothing in it to scan.
  if (byPixel && !byPixel.mayBeScreenshot) {
    return leave("solve", { ...byPixel.puzzle, goal: byPixel.goal });
  }
  const signal = startReading(picture, 0);
  const undoing = history.now?.found.some(asReview) ? "Undo brings back the last picture." : "";
  const news = `${remark} ${undoing}`.trim();
  try {
    const found = await scanned(picture, {}, signal);
    history.add({ picture, found, place: Math.max(0, found.findIndex(asReview)), news });
  } catch (error) {
    if (signal.aborted) return;
    const fault = messageOf(error) + (byPixel ? ` ${OPEN_BY_PIXEL}` : "");
    history.add({ picture, found: [], place: 0, news, fault });
  }
  show();
}

/** @type {(use: keyof Uses, puzzle: Puzzle) => void} */
function leave(use, puzzle) {
  dialog.close();
  pageUses[use](structuredClone(puzzle));
}

/** @type {(placed: Rings, size?: number[]) => Promise<void>} */
async function readInside(placed, size) {
  if (!history.now) return;
  const { picture, found } = history.now;
  const { corners } = placed;
  const earlier = found.map((one) => ({ frame: one.frame, state: asReview(one)?.state }));
  const signal = startReading(picture, placed.turn);
  try {
    const { review, place, news } = await scanned(picture, { corners, size, earlier }, signal);
    history.add({ picture, found: found.toSpliced(place, 1, review), place, news });
    show();
  } catch (error) {
    if (signal.aborted) return;
    setCorners(placed);
    complain("No puzzle was read", error);
  }
}

framing.onsubmit = (event) => {
  event.preventDefault();
  const size = ["scan-width", "scan-height"].map((id) => byId(id, HTMLInputElement).valueAsNumber);
  if (size.filter(Boolean).length === 1) {
    return say("bad", "One side is missing", "Give both the columns and the rows, or neither.");
  }
  if (rings) readInside(rings, size[0] ? size : undefined);
};
byId("scan-corners").onclick = () =>
  inTurn(() => {
    if (panel)
      setCorners(new Rings(svg, panel.picture, panel.review.frame, panel.review.crossings));
  });
byId("scan-back").onclick = show;
byId("scan-zoom").onclick = () => zoom(byId("scan-zoom").ariaPressed !== "true");
byId("scan-undo").onclick = () => inTurn(() => undoOrRedo(-1));
byId("scan-redo").onclick = () => inTurn(() => undoOrRedo(1));
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!dialog.open || !(event.ctrlKey || event.metaKey) || isTextField(event.target)) return;
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  inTurn(() => undoOrRedo(key === "y" || event.shiftKey ? 1 : -1));
});
which.onchange = () => {
  const place = which.selectedIndex;
  inTurn(() => {
    if (history.now) history.now.place = place;
    show();
  });
};
for (const use of /** @type {const} */ (["solve", "play"])) {
  byId(`scan-${use}`).onclick = () =>
    inTurn(() => {
      // Going on would drop what was typed without a word.
      if (panel?.mistyped) panel.showMistyped();
      else if (panel) leave(use, panel.review.puzzle);
    });
}
takeFiles(dialog, open);

/**
 * Without a file it shows the last reading, with its corrections, or asks for a picture.
 * @param {Uses} uses
 * @param {File} [file]
 */
export function scan(uses, file) {
  pageUses = uses;
  if (!dialog.open) dialog.showModal();
  if (file) {
    open(file);
  } else {
    // The scanner loads meanwhile. A failure is reported later, when there is a picture to read.
    call("scanner", {}).catch(() => {});
  }
}
