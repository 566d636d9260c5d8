// The ranked small changes of the Mend panel. Python finds them; this lists and previews them.

import { button, byId, capitalised, make, messageOf, plural } from "../../dom.js";
import { BLANK } from "../../puzzle.js";
import { call, isReady } from "../../python.js";
import { painted, puzzleOf, sizeOf, unlessBlack, widthOf } from "../drawing.js";
import { thumbnailOf } from "../drawing-board.js";

/** @import {Drawing} from "../drawing.js" */
/** @import {Easel} from "../workspace.js" */
/** @import {Surface} from "../drawing-board.js" */
/** @typedef {{changes: [number, string][], settles: number, left: number}} Suggestion */

const [SHOWN, NAMED] = [6, 3];
/** So that a run of quick strokes asks only once. */
const PAUSE_MS = 250;

/** @type {(drawing: Drawing, aim: string) => object} */
export const questionOf = (drawing, aim) => ({
  puzzle: { ...puzzleOf(drawing), goal: drawing.grid },
  grade: aim,
});

export class Suggestions {
  /** @type {[number, string][][]} */
  #rejected = [];
  /** @type {{drawing: Drawing, aim: string, found?: Suggestion[], fault?: string} | undefined} */
  #wanted;
  #isAsking = false;
  #timer = 0;
  #sheet = "";

  /**
   * @param {Easel} easel
   * @param {Surface} surface
   * @param {(drawing?: Drawing) => void} preview
   */
  constructor(easel, surface, preview) {
    this.easel = easel;
    this.surface = surface;
    this.preview = preview;
    byId("unreject").onclick = () => {
      this.#rejected = [];
      this.#list();
    };
  }

  /** The cells whose change was rejected outright, and which no mending may then touch. */
  get refused() {
    return this.#rejected.filter(({ length }) => length === 1).map(([[place]]) => place);
  }

  /** Whether those that are listed, or on their way, are for the easel's drawing. */
  get areCurrent() {
    return this.#wanted?.drawing === this.easel.drawing && this.#wanted.aim === this.easel.aim;
  }

  /** Lists those for the easel's drawing, or none. */
  want(/** @type {boolean} */ some) {
    const { drawing, aim, id } = this.easel;
    // In another drawing, or at another size, a place means another cell.
    if (this.#sheet !== (this.#sheet = `${id} ${sizeOf(drawing)}`)) this.#rejected = [];
    if (some ? this.areCurrent : !this.#wanted) return;
    this.#wanted = some ? { drawing, aim } : undefined;
    this.#list();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), PAUSE_MS);
  }

  /** A call that is abandoned costs Python a fresh start, so each one runs to its end. */
  async #ask() {
    const wanted = this.#wanted;
    if (this.#isAsking || !wanted || wanted.found) return;
    this.#isAsking = true;
    const { drawing, aim } = wanted;
    const question = { ...questionOf(drawing, aim), locked: drawing.locked };
    wanted.found = await call("suggest", question).catch((error) => {
      wanted.fault = messageOf(error);
      return [];
    });
    this.#isAsking = false;
    if (wanted === this.#wanted) this.#list();
    else this.#ask();
  }

  #list() {
    const { found, fault } = this.#wanted ?? {};
    const [rejected, refused] = [this.#rejected.map(String), this.refused];
    const isOpen = (/** @type {Suggestion} */ { changes }) =>
      !rejected.includes(String(changes)) && !changes.some(([place]) => refused.includes(place));
    const shown = found?.filter(isOpen).slice(0, SHOWN) ?? [];
    const list = byId("suggestions");
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...shown.map((suggestion, i) => this.#card(suggestion, i + 1)));
    if (hadFocus) byId("aim").focus({ preventScroll: true });
    this.surface.number(shown.map(({ changes }) => changes.map(([place]) => place)));

    const looking = isReady() ? "Looking for small changes…" : "Suggestions are loading…";
    const none = "No small change was found that helps. Draw bolder lines, or press Mend all.";
    const some = "Choose one to see it on the board.";
    const advice = fault ?? (!found ? looking : shown.length ? some : none);
    byId("advice").textContent = this.#wanted ? advice : "";
    byId("unreject").hidden = !rejected.length;
    byId("unreject").textContent = `Bring back ${plural(rejected.length, "rejected one")}`;
  }

  /** @type {(suggestion: Suggestion, rank: number) => HTMLElement} */
  #card({ changes, settles, left }, rank) {
    const { drawing } = this.easel;
    const [after, places] = [painted(drawing, changes), changes.map(([place]) => place)];
    const gain = left ? `Settles ${settles} of ${settles + left}` : `Settles all ${settles}`;
    const named = changes.length > NAMED ? changes.slice(0, 1) : changes;
    const more = named === changes ? "" : `, and ${changes.length - 1} cells beside it`;
    const words = capitalised(named.map((change) => wordsFor(drawing, change)).join("; ")) + more;
    const look = make(
      "button",
      { className: "look", ariaLabel: `Preview ${rank}: ${words}. ${gain}` },
      make("span", { className: "thumb" }, thumbnailOf(after)),
      make(
        "span",
        {},
        make("b", {}, make("b", { className: "rank" }, String(rank)), gain),
        make("small", {}, words),
      ),
    );
    const accept = button("Accept", () => {
      this.easel.edit((old) => painted(old, changes));
      this.surface.outline(places);
    });
    const reject = button(
      "Reject",
      () => {
        this.#rejected.push(changes);
        this.preview();
        this.#list();
      },
      "quiet",
    );
    Object.assign(accept, { ariaLabel: `Accept ${rank}` });
    Object.assign(reject, { ariaLabel: `Reject ${rank}` });
    const card = make("li", {}, look, accept, reject);
    const show = () => {
      this.preview(after);
      card.ariaCurrent = "true";
      this.surface.outline(places);
    };
    look.onclick = look.onfocus = show;
    look.onblur = ({ relatedTarget }) =>
      relatedTarget && relatedTarget !== accept && this.preview();
    card.onpointerenter = ({ pointerType }) => pointerType === "mouse" && show();
    card.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.preview();
    return card;
  }
}

/** @type {(drawing: Drawing, change: [number, string]) => string} */
function wordsFor(drawing, [place, mark]) {
  const [width, color] = [widthOf(drawing), Object.keys(drawing.palette).indexOf(mark) + 1];
  const cell = `row ${Math.floor(place / width) + 1}, column ${(place % width) + 1}`;
  if (mark === BLANK) return `clear ${cell}`;
  return unlessBlack(drawing.palette) ? `colour ${color} at ${cell}` : `fill ${cell}`;
}
