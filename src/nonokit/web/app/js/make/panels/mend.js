// The Mend panel's ways to make a whole picture fair, each as one step.

import { byId, messageOf, plural } from "../../dom.js";
import { call, isReady } from "../../python.js";
import { AIMS } from "../saved-drawings.js";
import { painted, tagged } from "../drawing.js";
import { questionOf } from "./suggestions.js";

/** @import {Drawing} from "../drawing.js" */
/** @import {Easel} from "../workspace.js" */
/** @import {Seeing} from "../verdict.js" */
/** @import {Suggestions} from "./suggestions.js" */
/** @typedef {{change: (drawing: Drawing) => Drawing, places: number[], told: string}} Cure */

export class Mending {
  /** @type {AbortController | undefined} */
  #working;
  /** @type {{drawing: Drawing, aim: string} | undefined} What the last words were about. */
  #spokenOf;

  /**
   * @param {Easel} easel
   * @param {Seeing} seeing
   * @param {Suggestions} suggestions
   */
  constructor(easel, seeing, suggestions) {
    this.easel = easel;
    this.seeing = seeing;
    this.suggestions = suggestions;
    const aim = byId("aim", HTMLSelectElement);
    aim.append(...AIMS.map((grade) => new Option(`Up to ${grade}`, grade)));
    aim.onchange = () => easel.note({ aim: aim.value });
    byId("mend-all").onclick = () => this.#cure("Mending…", (signal) => this.#mend(signal));
    byId("give-all").onclick = () => this.#cure("Choosing cells…", (signal) => this.#give(signal));
    byId("stop").onclick = () => this.#working?.abort();
    byId("unlock").onclick = () => easel.edit((drawing) => ({ ...drawing, locked: [] }));
    byId("ungive").onclick = () => easel.edit((drawing) => ({ ...drawing, given: [] }));
  }

  refresh() {
    const { easel, seeing } = this;
    const { locked, given } = easel.drawing;
    byId("aim", HTMLSelectElement).value = easel.aim;
    Object.assign(byId("unlock"), {
      hidden: !locked.length,
      textContent: `Unlock ${plural(locked.length, "cell")}`,
    });
    Object.assign(byId("ungive"), {
      hidden: !given.length,
      textContent: `Take back ${plural(given.length, "given cell")}`,
    });
    if (this.#spokenOf?.drawing !== easel.drawing || this.#spokenOf.aim !== easel.aim)
      this.#say("");
    if (seeing.drawing !== easel.drawing) return; // as a preview is on the board
    for (const id of ["mend-all", "give-all"])
      byId(id, HTMLButtonElement).disabled =
        Boolean(this.#working) || !seeing.fairness || seeing.isFair;
    // After a preview the verdict takes a moment to come back, and the list must outlast that.
    const isNeeded = seeing.isUnfair || (this.suggestions.areCurrent && !seeing.isFair);
    this.suggestions.want(isNeeded && !byId("mend").hidden && !this.#working);
    if (seeing.isFair && !byId("outcome").textContent) this.#say("There is nothing to mend.");
  }

  /** @type {(doing: string, find: (signal: AbortSignal) => Promise<Cure>) => Promise<void>} */
  async #cure(doing, find) {
    const { easel } = this;
    this.suggestions.preview();
    const { drawing } = easel;
    const { signal } = (this.#working = new AbortController());
    byId("doing").textContent = isReady() ? doing : "Loading…";
    byId("mending").hidden = false;
    this.#say("");
    this.refresh();
    try {
      const { change, places, told } = await find(signal);
      easel.catchUp();
      if (easel.drawing !== drawing)
        throw new Error("You drew on meanwhile, so nothing was changed");
      easel.edit(change);
      this.suggestions.surface.outline(places);
      this.#say(told);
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

  /** @type {(signal: AbortSignal) => Promise<Cure>} */
  async #mend(signal) {
    const { drawing, aim } = this.easel;
    const { refused } = this.suggestions;
    const question = { ...questionOf(drawing, aim), locked: [...drawing.locked, ...refused] };
    /** @type {[number, string][]} */
    const changes = await call("mend", question, { signal }).catch((error) => {
      const also = refused.length ? " Rejected cells count as locked" : "";
      throw new Error(messageOf(error) + also);
    });
    return {
      change: (old) => painted(old, changes),
      places: changes.map(([place]) => place),
      told: `Changed ${plural(changes.length, "cell")}, outlined. If you dislike one, undo, lock that cell and mend again.`,
    };
  }

  /** @type {(signal: AbortSignal) => Promise<Cure>} */
  async #give(signal) {
    /** @type {number[]} */
    const places = await call("give", questionOf(this.easel.drawing, this.easel.aim), { signal });
    return {
      change: (old) => tagged(old, "given", places, true),
      places,
      told: `The picture is unchanged, and the player is given ${plural(places.length, "cell")}, outlined.`,
    };
  }

  /** @type {(text: string, isFault?: boolean) => void} */
  #say(text, isFault = false) {
    this.#spokenOf = { drawing: this.easel.drawing, aim: this.easel.aim };
    byId("outcome").textContent = text;
    byId("outcome").classList.toggle("faults", isFault);
  }
}
