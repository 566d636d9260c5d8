// The Mend panel's ways to make a whole picture fair, or a fair one harder, each as one step.

import { phraseOf } from "../../../engine/variants.js";
import { byId, messageOf, plural } from "../../dom.js";
import { call, isReady } from "../../python.js";
import { AIMS } from "../saved-drawings.js";
import { blotsOfPuzzle, countBlots } from "../blots.js";
import { withColors } from "../colors.js";
import { painted, tagged, variantOfDrawing } from "../drawing.js";
import { mendingRequest } from "./suggestions.js";

/** @import {Variant} from "../../../engine/variants.js" */
/** @import {Puzzle} from "../../puzzle.js" */
/** @import {Drawing} from "../drawing.js" */
/** @import {Workspace} from "../workspace.js" */
/** @import {LiveVerdict} from "../verdict.js" */
/** @import {Changes, Suggestions} from "./suggestions.js" */
/** @typedef {{change: (drawing: Drawing) => Drawing, places: number[], message: string}} Repair */

/** @type {(variant: Variant, isUnfair: boolean) => string} */
function noteOn(variant, isUnfair) {
  const tools = variant === "blots" ? "Mending and suggestions" : "Mending, suggestions and blots";
  const note = `${tools} do not apply to ${phraseOf(variant)}.`;
  if (!isUnfair) return note;
  const remedy = variant === "blots" ? "Tap a blot to show its number" : "Redraw the marked cells";
  return `${note} ${remedy}, or use the Give tool.`;
}

export class MendPanel {
  /** @type {AbortController | undefined} */
  #working;
  /**
   * The last message is about this drawing, and goes when the drawing changes.
   * @type {{drawing: Drawing, aim: string} | undefined}
   */
  #messageSubject;

  /**
   * @param {Workspace} workspace
   * @param {LiveVerdict} liveVerdict
   * @param {Suggestions} suggestions
   */
  constructor(workspace, liveVerdict, suggestions) {
    this.workspace = workspace;
    this.liveVerdict = liveVerdict;
    this.suggestions = suggestions;
    const aim = byId("aim", HTMLSelectElement);
    aim.append(...AIMS.map((grade) => new Option(`Up to ${grade}`, grade)));
    aim.onchange = () => workspace.note({ aim: aim.value });
    byId("mend-all").onclick = () => this.#repair("Mending…", (signal) => this.#mend(signal));
    byId("give-all").onclick = () =>
      this.#repair("Choosing cells…", (signal) => this.#give(signal));
    byId("blot-all").onclick = () => this.#repair("Blotting…", (signal) => this.#blot(signal));
    byId("unblot").onclick = () => workspace.edit((drawing) => ({ ...drawing, blots: undefined }));
    byId("stop").onclick = () => this.#working?.abort();
    byId("unlock").onclick = () => workspace.edit((drawing) => ({ ...drawing, locked: [] }));
    byId("ungive").onclick = () => workspace.edit((drawing) => ({ ...drawing, given: [] }));
  }

  refresh() {
    const { workspace, liveVerdict } = this;
    const { locked, given } = workspace.drawing;
    byId("aim", HTMLSelectElement).value = workspace.aim;
    Object.assign(byId("unlock"), {
      hidden: !locked.length,
      textContent: `Unlock ${plural(locked.length, "cell")}`,
    });
    Object.assign(byId("ungive"), {
      hidden: !given.length,
      textContent: `Take back ${plural(given.length, "given cell")}`,
    });
    const blots = countBlots(workspace.drawing);
    Object.assign(byId("unblot"), {
      hidden: !blots,
      textContent: `Clear ${plural(blots, "blot")}`,
    });
    const variant = variantOfDrawing(workspace.drawing);
    byId("inapplicable").textContent = variant ? noteOn(variant, liveVerdict.hasUnfairClues) : "";
    if (
      this.#messageSubject?.drawing !== workspace.drawing ||
      this.#messageSubject.aim !== workspace.aim
    ) {
      this.#say("");
    }
    // While a preview is on the board, the verdict is not about the real drawing.
    if (liveVerdict.drawing !== workspace.drawing) return;
    const isIdle = !this.#working && Boolean(liveVerdict.fairness);
    const { hasFairClues, hasUnfairClues, alike } = liveVerdict;
    const mayMend = isIdle && !variant;
    byId("mend-all", HTMLButtonElement).disabled = !mayMend || (hasFairClues && !alike?.length);
    byId("give-all", HTMLButtonElement).disabled = !mayMend || hasFairClues;
    const mayBlot = isIdle && liveVerdict.isFair && variant !== "triangles";
    byId("blot-all", HTMLButtonElement).disabled = !mayBlot;
    // After a preview the verdict takes a moment to come back, and the list must outlast that.
    const isNeeded = hasUnfairClues || (this.suggestions.areCurrent && !hasFairClues);
    this.suggestions.want(isNeeded && !variant && !byId("mend").hidden && !this.#working);
    if (liveVerdict.isFair && !byId("outcome").textContent) this.#say("There is nothing to mend.");
  }

  /** @type {(doing: string, find: (signal: AbortSignal) => Promise<Repair>) => Promise<void>} */
  async #repair(doing, find) {
    const { workspace } = this;
    this.suggestions.preview();
    const { drawing } = workspace;
    this.#working = new AbortController();
    const { signal } = this.#working;
    byId("doing").textContent = isReady() ? doing : "Loading…";
    byId("mending").hidden = false;
    this.#say("");
    this.refresh();
    try {
      const { change, places, message } = await find(signal);
      workspace.catchUp();
      if (workspace.drawing !== drawing) {
        throw new Error("You drew on meanwhile, so nothing was changed");
      }
      workspace.edit(change);
      this.suggestions.drawingBoard.outline(places);
      this.#say(message);
    } catch (error) {
      this.#say(
        signal.aborted ? "Stopped. Nothing was changed." : messageOf(error),
        !signal.aborted,
      );
    }
    this.#working = undefined;
    byId("mending").hidden = true;
    this.refresh();
  }

  /** @type {(signal: AbortSignal) => Promise<Repair>} */
  async #mend(signal) {
    const { drawing, aim } = this.workspace;
    const { refused } = this.suggestions;
    const request = { ...mendingRequest(drawing, aim), locked: [...drawing.locked, ...refused] };
    /** @type {{changes: Changes, colors: Record<string, string>, keepsSymmetry: boolean}} */
    const { changes, colors, keepsSymmetry } = await call("mend", request, { signal }).catch(
      (error) => {
        const also = refused.length ? " Rejected cells count as locked" : "";
        throw new Error(messageOf(error) + also);
      },
    );
    const recolored = Object.keys(colors).length;
    const sentences = [
      changes.length &&
        `Changed ${plural(changes.length, "cell")}, outlined. If you dislike one, undo, lock that cell and mend again.`,
      !keepsSymmetry && "No repair was found that keeps the picture symmetric.",
      recolored &&
        `Changed ${plural(recolored, "colour")}, so that a player can tell them all apart.`,
    ];
    return {
      change: (old) => withColors(painted(old, changes), colors),
      places: changes.map(([place]) => place),
      message: sentences.filter(Boolean).join(" "),
    };
  }

  /** @type {(signal: AbortSignal) => Promise<Repair>} */
  async #give(signal) {
    /** @type {number[]} */
    const places = await call("give", mendingRequest(this.workspace.drawing, this.workspace.aim), {
      signal,
    });
    return {
      change: (old) => tagged(old, "given", places, true),
      places,
      message: `The picture is unchanged, and the player is given ${plural(places.length, "cell")}, outlined.`,
    };
  }

  /** @type {(signal: AbortSignal) => Promise<Repair>} */
  async #blot(signal) {
    const { drawing, aim } = this.workspace;
    const request = { ...mendingRequest(drawing, aim), seed: Date.now() % 2 ** 31 };
    /** @type {{puzzle: Puzzle, isHurried: boolean}} */
    const { puzzle, isHurried } = await call("blot", request, { signal });
    const blots = blotsOfPuzzle(drawing.grid, puzzle);
    const added = countBlots({ ...drawing, blots }) - countBlots(drawing);
    const sentences = [
      added && `Blotted ${plural(added, "number")}.`,
      isHurried
        ? "Time ran out, so press again for more."
        : `No ${blots ? "further " : ""}number can be blotted up to ${aim}.`,
    ];
    const message = sentences.filter(Boolean).join(" ");
    return { change: (old) => ({ ...old, blots }), places: [], message };
  }

  /** @type {(text: string, isFault?: boolean) => void} */
  #say(text, isFault = false) {
    this.#messageSubject = { drawing: this.workspace.drawing, aim: this.workspace.aim };
    byId("outcome").textContent = text;
    byId("outcome").classList.toggle("faults", isFault);
  }
}
