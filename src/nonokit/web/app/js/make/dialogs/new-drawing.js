// The ways to start a drawing. Each makes a new draft, so none can harm the one that is open.

import { LEVELS, LOOKAHEAD } from "../../../engine/constants.js";
import { byId, endToast, isTextField, messageOf, notice, plural, toast } from "../../dom.js";
import { verdictWithin } from "../../engine.js";
import { loadLibrary } from "../../library.js";
import { marksOf, meetsClues, sideOf, sizeText } from "../../puzzle.js";
import { call, isBusy } from "../../python.js";
import { isPicture, read } from "../../reading.js";
import { hasOwnPuzzles } from "../../site.js";
import { AIMS, USUAL_AIM } from "../saved-drawings.js";
import { MAX_SIDE, blankGrid, creditsOf, drawingOf } from "../drawing.js";
import { draftIn, draftTextOf } from "../draft-file.js";
import { importImage, tileOf } from "./image-import.js";

/** @import {Puzzle} from "../../puzzle.js" */
/** @import {Reading} from "../../reading.js" */
/** @import {Workspace} from "../workspace.js" */
/** @typedef {Reading & {grade?: string}} Choice */

const SOLVING_MS = 1500;
const WAITING = "It will be read in a moment.";
const ONLY_THE_PUZZLE =
  "This draft is damaged, changed or from a newer nonokit, so only its puzzle is opened, " +
  "without any locks, aim or image to trace.";

/** @type {(...parts: (string | false | undefined)[]) => string} */
const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<string[] | undefined>} */
async function onlySolution(puzzle, signal) {
  const { value } = await verdictWithin(SOLVING_MS, puzzle, signal);
  if (value.verdict === "none") {
    throw new Error("No picture fits these clues. The Solve page looks for a mistyped one");
  }
  return value.verdict === "unique" ? value.solutions[0] : undefined;
}

export class NewDrawingDialog {
  #dialog = byId("starter", HTMLDialogElement);
  #working = new AbortController();

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    const grade = byId("start-grade", HTMLSelectElement);
    grade.append(...AIMS.map((name) => new Option(name)));
    byId("new").onclick = () => {
      byId("start-fault").textContent = "";
      byId("choices").replaceChildren();
      this.#dialog.showModal();
    };
    this.#dialog.onclose = () => this.#working.abort();
    byId("start-sized").onsubmit = (event) => {
      event.preventDefault();
      const [width, height] = ["width", "height"].map(
        (id) => byId(`start-${id}`, HTMLInputElement).valueAsNumber,
      );
      this.#attempt(async (signal) => {
        const recipe = { width, height, grade: grade.value || null, seed: Date.now() % 2 ** 31 };
        const generates = event.submitter?.id === "start-generated";
        const grid = generates
          ? await call("generate", recipe, { signal })
          : blankGrid(width, height);
        this.#begin(grid, {}, generates ? grade.value : undefined);
      });
    };
    for (const [id, chooser] of Object.entries({
      "start-image": "image-file",
      "start-file": "file",
    })) {
      const input = byId(chooser, HTMLInputElement);
      byId(id).onclick = () => input.click();
      input.onchange = () => {
        if (input.files?.[0]) this.open(input.files[0], chooser === "image-file");
        input.value = "";
      };
    }
    byId("start-pasted").onsubmit = (event) => {
      event.preventDefault();
      this.open(byId("pasted", HTMLTextAreaElement).value);
    };
    // A site's own puzzles are there to be played, and this would show every picture.
    byId("start-library").hidden = hasOwnPuzzles;
    byId("start-library").onclick = () =>
      this.#attempt(async (signal) => {
        const library = await loadLibrary();
        const pictures = await Promise.all(library.kinds.map((_, at) => library.loadPicture(at)));
        pictures.sort((one, other) => Number(one.number) - Number(other.number));
        const solved = pictures.map(async (picture) => ({
          ...picture,
          goal: await onlySolution(picture.puzzle, signal),
        }));
        this.#offer(await Promise.all(solved));
      });

    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      const isTyping = isTextField(event.target);
      const input =
        event.dataTransfer?.files[0] ?? (isTyping ? "" : event.dataTransfer?.getData("text"));
      if (!input) return;
      event.preventDefault();
      this.open(input);
    };
  }

  /** @type {(input: string | File, asImage?: boolean) => Promise<void>} */
  open(input, asImage = false) {
    return this.#attempt(async (signal) => {
      if (isPicture(input) || (asImage && typeof input !== "string")) {
        await importImage(input, this.workspace);
        return this.#dialog.close();
      }
      const draftText = await draftTextOf(input);
      signal.throwIfAborted();
      const draft = draftText && draftIn(draftText);
      if (draft) return this.#start(draft.drawing, draft);
      const { readings, faults = [], more } = await read(input);
      signal.throwIfAborted();
      const leftOut = sentences(
        draftText && ONLY_THE_PUZZLE,
        faults.length > 0 && `Left out ${plural(faults.length, "puzzle")}. ${messageOf(faults[0])}`,
        more && "The file has more puzzles than are shown here.",
      );
      if (readings.length > 1) {
        byId("start-fault").textContent = leftOut;
        return this.#offer(readings);
      }
      await this.#take({ ...readings[0], remark: sentences(leftOut, readings[0].remark) }, signal);
    });
  }

  /** @type {(work: (signal: AbortSignal) => Promise<void>) => Promise<void>} */
  async #attempt(work) {
    this.#working.abort();
    this.#working = new AbortController();
    const { signal } = this.#working;
    byId("start-fault").textContent = "";
    notice("opening");
    byId("start-working").hidden = false;
    const waiting = setTimeout(() => {
      if (!this.#dialog.open && isBusy()) toast(WAITING);
    }, 300);
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (this.#dialog.open) byId("start-fault").textContent = messageOf(error);
      else notice("opening", `${messageOf(error)} Your drawing is as it was.`);
    } finally {
      clearTimeout(waiting);
      endToast(WAITING);
      if (signal === this.#working.signal) byId("start-working").hidden = true;
    }
  }

  /** @param {Choice[]} choices */
  #offer(choices) {
    const tiles = choices.map((choice, i) => {
      const { puzzle, goal } = choice;
      const take = () => this.#attempt((signal) => this.#take(choice, signal));
      const drawing = goal && drawingOf(goal, puzzle);
      return tileOf(drawing, puzzle.title ?? `Puzzle ${i + 1}`, sizeText(puzzle), take);
    });
    byId("choices").replaceChildren(...tiles);
    this.#dialog.showModal();
    byId("choices").querySelector("button")?.focus();
  }

  /** @type {(choice: Choice, signal: AbortSignal) => Promise<void>} */
  async #take({ puzzle, goal, remark, grade }, signal) {
    if (sideOf(puzzle) > MAX_SIDE) {
      throw new Error(
        `The puzzle is ${sizeText(puzzle)}, and the editor takes ${MAX_SIDE} cells a side`,
      );
    }
    const known =
      goal && meetsClues(puzzle, marksOf(goal)) ? goal : await onlySolution(puzzle, signal);
    const grid = known ?? (await call("picture", { puzzle }, { signal }));
    signal.throwIfAborted();
    this.#begin(grid, puzzle, grade);
    const remarks = [remark];
    if (goal && known !== goal) {
      remarks.push("The file’s picture does not fit its clues, so this one is from the clues.");
    }
    if (!known) {
      remarks.push(
        "More than one picture may fit these clues, and this is the smoothest that was found.",
      );
    }
    notice("opening", sentences(...remarks));
  }

  /** @type {(grid: string[], puzzle: Partial<Puzzle>, grade?: string) => void} */
  #begin(grid, puzzle, grade) {
    const aim = grade === LEVELS[LOOKAHEAD] ? grade : USUAL_AIM;
    this.#start(drawingOf(grid, puzzle), { credits: creditsOf(puzzle), aim });
  }

  /** @type {Workspace["start"]} */
  #start(drawing, more) {
    this.workspace.start(drawing, more);
    byId("pasted", HTMLTextAreaElement).value = "";
    this.#dialog.close();
  }
}
