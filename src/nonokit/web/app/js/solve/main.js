// The solve page.

import { compiledCore } from "../../engine/core.js";
import { Board } from "../board/board.js";
import { button, byId, endToast, isDialogOpen, messageOf, notice, toast } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-taps.js";
import { loadFile } from "../library.js";
import { linkTo } from "../links.js";
import { setUpPrintout } from "../printout.js";
import { UNKNOWN, marksOf } from "../puzzle.js";
import { isIdle } from "../framing.js";
import { call, warmUp } from "../python.js";
import { hideAnswer } from "./answer.js";
import { CurrentPuzzle } from "./current-puzzle.js";
import { ClueBoxes, NOTHING } from "./clue-boxes.js";
import { cellsLost } from "./details.js";
import { setUpKeypad, setUpSigns } from "./keypad.js";
import { setUpOpening, showRemark } from "./opening.js";
import { setUpSharing } from "./sharing.js";
import { Solving } from "./solving.js";

/** @import {Puzzle} from "../puzzle.js" */

// A board takes a moment to draw, so it waits for a pause in the typing, and a large one for Solve.
const PREVIEW_DELAY_MS = 250;
const PREVIEW_CELLS = 2500;

/** @type {Board | null} */
let board = null;
/** @type {Solving | null} */
let solving = null;
let previewTimer = 0;
let examplesShown = 0;

const clueBoxes = new ClueBoxes({
  changed() {
    dropAnswer();
    dropMessages();
    share();
    currentPuzzle.showInAddressSoon();
    previewTimer = setTimeout(preview, PREVIEW_DELAY_MS, PREVIEW_CELLS);
  },
  typed: () => currentPuzzle.keep(),
  credited() {
    currentPuzzle.keep();
    if (solving) currentPuzzle.noteSolved();
    share();
    currentPuzzle.showInAddressSoon();
  },
  replace: (change, mending) => currentPuzzle.replace(change, mending),
});
/** @type {CurrentPuzzle} */
const currentPuzzle = new CurrentPuzzle(clueBoxes, solve);

function share() {
  if (clueBoxes.puzzle) setUpSharing(clueBoxes.puzzle, () => solving?.solution ?? clueBoxes.goal);
}

function dropAnswer() {
  clearTimeout(previewTimer);
  solving?.abandon();
  solving = null;
  hideAnswer();
}

/** Takes away whatever was said about the boxes as they were. */
function dropMessages() {
  byId("offer").hidden = true;
  showRemark({});
  endToast();
  for (const topic of ["opening", "files", "mending"]) notice(topic);
}

/** Draws the grid before it is solved, with its given cells and marks. */
function preview(mostCells = Infinity) {
  const { puzzle } = clueBoxes;
  const drawn = puzzle && puzzle.rows.length * puzzle.columns.length <= mostCells;
  byId("blank").hidden = Boolean(drawn);
  byId("frame").hidden = !drawn;
  byId("uses").hidden = !puzzle;
  board = drawn ? new Board(byId("frame"), puzzle) : null;
  if (board && puzzle?.saved) {
    const saved = marksOf(puzzle.saved);
    board.show(board.marks.map((given, place) => (given === UNKNOWN ? saved[place] : given)));
  }
  fitBoard();
}

function fitBoard() {
  if (board) board.view.whole = !byId("with-clues", HTMLInputElement).checked;
  board?.view.fit();
  byId("view").hidden = !board?.view.crowded;
}

/** A step makes no sense without the clues and the numbers of its lines. */
function zoomIn() {
  const withClues = byId("with-clues", HTMLInputElement);
  if (!board?.view.crowded || withClues.checked) return;
  withClues.checked = true;
  fitBoard();
}

/** Typing reads one clue on each line. This has Python look for a layout that fits better. */
async function readAgain() {
  const { typed, puzzle } = clueBoxes;
  if (!typed) return;
  const reading = await call("lists", typed).catch(() => null);
  if (JSON.stringify(clueBoxes.typed) !== JSON.stringify(typed)) return;
  if (!reading) {
    if (!puzzle) askToMend();
    return;
  }
  const cluesOf = (/** @type {Puzzle} */ { rows, columns }) => JSON.stringify([rows, columns]);
  if (puzzle && cluesOf(puzzle) === cluesOf(reading.puzzle)) return;
  currentPuzzle.replace(() => clueBoxes.reread(reading.puzzle), true);
  showRemark(reading);
  solve();
}

function askToMend() {
  const boxes = Object.values(clueBoxes.boxes);
  const empty = boxes.find((box) => !box.value.trim());
  (empty ?? boxes.find((box) => box.ariaInvalid === "true"))?.focus();
  toast(empty ? "Fill both boxes first, or press Example." : "Mend the marked lines first.");
}

function solve() {
  dropAnswer();
  preview();
  currentPuzzle.showInAddress();
  readAgain();
  if (!board) {
    if (clueBoxes.typed) toast("Looking for another way to read the marked lines…");
    else askToMend();
    return;
  }
  currentPuzzle.noteSolved();
  solving = new Solving(board, clueBoxes.goal, {
    blame: (line) => clueBoxes.blame(line),
    apply: applyFix,
    zoomIn,
    solutionChanged: share,
  });
  solving.run();
  // On a phone the answer is below the boxes.
  const answer = byId("answer");
  if (answer.getBoundingClientRect().top > innerHeight / 3 && !isIdle()) answer.scrollIntoView();
}

/** @param {Puzzle} puzzle */
function applyFix(puzzle) {
  const lost = cellsLost(clueBoxes.puzzle ?? {}, puzzle);
  currentPuzzle.replace(() => clueBoxes.mend(puzzle), true);
  solve();
  if (!lost) return;
  const undo = button("Undo", () => currentPuzzle.undo());
  notice("mending", `${lost} went with the line that the fix removed.`, undo);
  byId("notices").scrollIntoView({ block: "nearest" });
}

async function example() {
  const examples = await loadFile("examples");
  currentPuzzle.open(examples[examplesShown++ % examples.length]);
}

/** @param {File} [picture] */
function scan(picture) {
  // Corrections are the visitor's own work, so the puzzle is kept as a typed one is.
  const take = (/** @type {Puzzle} */ puzzle) => {
    currentPuzzle.open(puzzle);
    currentPuzzle.keep();
  };
  /** @type {Record<"solve" | "play", (puzzle: Puzzle) => void>} */
  const uses = {
    solve(puzzle) {
      take(puzzle);
      solve();
    },
    play(puzzle) {
      take(puzzle);
      location.assign(linkTo("play.html", puzzle));
    },
  };
  import("../scan/main.js").then(
    (scanner) => scanner.scan(uses, picture),
    () => toast("The scanner could not be loaded, so reload the page."),
  );
}

byId("scan").onclick = () => scan();
byId("solve").onclick = solve;
byId("example").onclick = () => example().catch((error) => toast(messageOf(error)));
byId("swap").onclick = () => clueBoxes.swap();
byId("clear").onclick = () => currentPuzzle.open(NOTHING);
onkeydown = (event) => {
  const { key, ctrlKey, metaKey, shiftKey } = event;
  if (!(ctrlKey || metaKey) || isDialogOpen()) return;
  if (key === "Enter") solve();
  // Once anything has been typed, Ctrl-Z is left to the box, to undo that typing.
  if (key === "z" && !shiftKey && currentPuzzle.justReplaced) {
    event.preventDefault();
    currentPuzzle.undo();
  }
};
onresize = byId("with-clues").onchange = fitBoard;
setUpKeypad(Object.values(clueBoxes.boxes));
setUpSigns(Object.values(clueBoxes.boxes));
guardAgainstDoubleTaps();
setUpPrintout(() =>
  clueBoxes.puzzle ? { puzzle: clueBoxes.puzzle, marks: board?.marks } : undefined,
);
currentPuzzle.start();
setUpOpening(currentPuzzle, scan);
// Python's files are large, so they wait until the core's has arrived, which the verdict needs.
compiledCore().then(warmUp, warmUp);
