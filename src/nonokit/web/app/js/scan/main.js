// The scanning dialog. The solve page loads it when it is first wanted.

import { byId, messageOf } from "../dom.js";
import { sizeText } from "../puzzle.js";
import { call } from "../python.js";
import { canvasOf, contextOf } from "./decoding.js";
import { drawFrame, firstCorners } from "./corners.js";
import { drawPicture } from "./overlay.js";
import { Review, say } from "./review.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Picture, Point, Scan} from "./overlay.js" */
/** @typedef {"empty" | "reading" | "framing" | "read"} Stage */

const ZOOMED_DIGIT_PX = 18;

const dialog = byId("scanner", HTMLDialogElement);
const which = byId("scan-which", HTMLSelectElement);
const svg = /** @type {SVGSVGElement} */ (byId("scan-frame").firstElementChild);

/** @type {Picture | undefined} */
let picture;
/** @type {Review[]} */
let reviews = [];
/** @type {Point[]} */
let corners = [];
let reading = new AbortController();
let hasRead = false;

const current = () => reviews.at(which.selectedIndex);

/** @param {Stage} stage */
function enter(stage) {
  const shown = {
    intro: stage === "empty",
    frame: stage !== "empty",
    working: stage === "reading",
    verdict: false,
    framing: stage === "framing",
    which: stage === "read" && reviews.length > 1,
    corners: stage === "read" || (stage === "framing" && reviews.length > 0),
    zoom: stage === "read",
    uses: stage === "read",
  };
  for (const [name, isShown] of Object.entries(shown)) byId(`scan-${name}`).hidden = !isShown;
  byId("scan-corners").textContent = stage === "read" ? "Set the corners" : "Back to the reading";
  byId("scan-doubts").replaceChildren();
  for (const review of reviews) review.hide();
  zoom(false);
  if (stage === "read") current()?.show();
  else if (stage === "framing" && picture) drawFrame(svg, picture, corners);
  else if (picture) drawPicture(svg, picture);
}

/** @param {boolean} isIn */
function zoom(isIn) {
  svg.style.removeProperty("--zoomed");
  byId("scan-zoom").ariaPressed = `${isIn}`;
  if (!isIn) return;
  const digit = (current()?.scan.digitHeight ?? 1) * (svg.getScreenCTM()?.a ?? 1);
  svg.style.setProperty("--zoomed", `${100 * Math.max(2, ZOOMED_DIGIT_PX / digit)}%`);
  byId("scan-frame").scrollIntoView({ block: "nearest" });
}

/** @param {File} file */
async function open(file) {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  try {
    const canvas = await canvasOf(file);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
    if (signal.aborted) return;
    if (picture) URL.revokeObjectURL(picture.url);
    picture = { canvas, url: URL.createObjectURL(blob) };
  } catch (error) {
    if (reviews.length) enter("read");
    else enter(picture ? "framing" : "empty");
    current()?.hide();
    return say("bad", "That picture cannot be opened", messageOf(error));
  }
  reviews = [];
  corners = firstCorners(picture);
  byId("scan-framing", HTMLFormElement).reset();
  await read(picture, {});
}

/** @type {(picture: Picture, guidance: {corners?: Point[], size?: number[]}) => Promise<void>} */
async function read(picture, guidance) {
  const { signal } = reading;
  const { width, height } = picture.canvas;
  enter("reading");
  byId("scan-working").textContent = hasRead ? "Reading…" : "Loading the scanner, and reading…";
  try {
    const data = new Uint8Array(
      contextOf(picture.canvas).getImageData(0, 0, width, height).data.buffer,
    );
    /** @type {Scan[]} */
    const scans = await call("scan", { width, ...guidance }, { signal, data });
    reviews = scans.map((scan) => new Review(svg, picture, scan));
    which.replaceChildren(
      ...scans.map(
        ({ puzzle }, i) => new Option(`${i + 1} of ${scans.length}: ${sizeText(puzzle)}`),
      ),
    );
    enter("read");
  } catch (error) {
    if (signal.aborted) return;
    enter("framing");
    say("bad", "No puzzle was read", messageOf(error));
  }
  hasRead = true;
}

byId("scan-framing").onsubmit = (event) => {
  event.preventDefault();
  const size = ["scan-width", "scan-height"].map((id) => byId(id, HTMLInputElement).valueAsNumber);
  if (size.filter(Boolean).length === 1) {
    return say("bad", "One side is missing", "Give both the columns and the rows, or neither.");
  }
  if (picture) read(picture, { corners, size: size[0] ? size : undefined });
};
byId("scan-corners").onclick = () => {
  if (!picture || byId("scan-uses").hidden) return enter("read");
  corners = firstCorners(picture, current()?.scan);
  enter("framing");
};
byId("scan-zoom").onclick = () => zoom(byId("scan-zoom").ariaPressed !== "true");
which.onchange = () => enter("read");
for (const [opener, id] of Object.entries({ take: "scan-camera", choose: "scan-file" })) {
  const input = byId(id, HTMLInputElement);
  byId(`scan-${opener}`).onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = "";
  };
}

/**
 * Without a file it shows the last reading, with its corrections, or asks for a picture.
 * @param {{solve: (puzzle: Puzzle) => void, play: (puzzle: Puzzle) => void}} uses
 * @param {File} [file]
 */
export function scan(uses, file) {
  for (const [name, use] of Object.entries(uses)) {
    byId(`scan-${name}`).onclick = () => {
      const review = current();
      dialog.close();
      if (review) use(structuredClone(review.scan.puzzle));
    };
  }
  if (!dialog.open) dialog.showModal();
  if (file) {
    open(file);
  } else {
    // The scanner loads meanwhile. A failure is reported later, when there is a picture to read.
    call("scanner", {}).catch(() => {});
  }
}
