// The ranked small changes of the Mend panel. Python finds them; this lists and previews them.

import { button, byId, capitalised, make, messageOf, plural } from "../../dom.js";
import { BLANK } from "../../puzzle.js";
import { call, isReady } from "../../python.js";
import { isSame, painted, puzzleOf, sizeOf, unlessBlack, widthOf } from "../drawing.js";
import { thumbnailOf } from "../drawing-board.js";

/** @import {Drawing} from "../drawing.js" */
/** @import {Workspace} from "../workspace.js" */
/** @import {DrawingBoard} from "../drawing-board.js" */
/** @typedef {[number, string][]} Changes */
/**
 * @typedef {{changes: Changes, mirrored: Changes, settles: number, left: number}} Suggestion
 *   `mirrored` has the changes, and in a symmetric picture their mirror images too.
 */

const SHOWN = 6;
const NAMED = 3;
const ACCEPTED = "Accepted. Undo takes it back.";
/** The request waits this long, so that a run of quick strokes asks only once. */
const PAUSE_MS = 250;

/** @type {(drawing: Drawing, aim: string) => object} */
export const mendingRequest = (drawing, aim) => ({
  puzzle: { ...puzzleOf(drawing), goal: drawing.grid },
  grade: aim,
});

const changedPlaces = (/** @type {Suggestion} */ { mirrored }) => mirrored.map(([place]) => place);

export class Suggestions {
  /** @type {Suggestion[]} */
  #rejected = [];
  /** @type {{drawing: Drawing, aim: string, found?: Suggestion[], fault?: string} | undefined} */
  #wanted;
  #isWaiting = false;
  #timer = 0;
  /** The rejections hold for one draft at one size, which this names. */
  #rejectedIn = "";
  /** After Accept this holds the list's room, so that no other button slides under the finger. */
  #accepted = make("p", { id: "accepted", tabIndex: -1, hidden: true }, ACCEPTED);
  /**
   * It stays while this is the drawing, until there is a new list.
   * @type {Drawing | undefined}
   */
  #acceptedDrawing;

  /**
   * @param {Workspace} workspace
   * @param {DrawingBoard} drawingBoard
   * @param {(drawing?: Drawing) => void} preview
   */
  constructor(workspace, drawingBoard, preview) {
    this.workspace = workspace;
    this.drawingBoard = drawingBoard;
    this.preview = preview;
    byId("suggestions").after(this.#accepted);
    for (const id of ["suggestions", "mend"]) byId(id).tabIndex = -1;
    byId("unreject").onclick = () => {
      this.#rejected = [];
      this.#list();
    };
  }

  /** Lists the cells that were rejected as changes on their own. Mend all must not touch them. */
  get refused() {
    return this.#rejected.filter(({ changes }) => changes.length === 1).flatMap(changedPlaces);
  }

  /** Says whether the suggestions, listed or on their way, are for the workspace's drawing. */
  get areCurrent() {
    return (
      this.#wanted?.drawing === this.workspace.drawing && this.#wanted.aim === this.workspace.aim
    );
  }

  get #isJustAccepted() {
    return this.#acceptedDrawing && isSame(this.#acceptedDrawing, this.workspace.drawing);
  }

  /** Lists suggestions for the workspace's drawing, or takes the list away. */
  want(/** @type {boolean} */ some) {
    const { drawing, aim, id } = this.workspace;
    // In another drawing, or at another size, a place means another cell.
    const grid = `${id} ${sizeOf(drawing)}`;
    if (grid !== this.#rejectedIn) this.#rejected = [];
    this.#rejectedIn = grid;
    if (!this.#accepted.hidden && !this.#isJustAccepted) this.#list();
    if (some ? this.areCurrent : !this.#wanted) return;
    this.#wanted = some ? { drawing, aim } : undefined;
    this.#list();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), PAUSE_MS);
  }

  /** A call that is abandoned costs Python a fresh start, so each one runs to its end. */
  async #ask() {
    const wanted = this.#wanted;
    if (this.#isWaiting || !wanted || wanted.found) return;
    this.#isWaiting = true;
    const { drawing, aim } = wanted;
    const request = { ...mendingRequest(drawing, aim), locked: drawing.locked };
    wanted.found = await call("suggest", request).catch((error) => {
      wanted.fault = messageOf(error);
      return [];
    });
    this.#isWaiting = false;
    if (wanted === this.#wanted) this.#list();
    else this.#ask();
  }

  #list() {
    const { found, fault } = this.#wanted ?? {};
    const rejected = this.#rejected.map(({ mirrored }) => String(mirrored));
    const refused = this.refused;
    const isOpen = (/** @type {Suggestion} */ { mirrored }) =>
      !rejected.includes(String(mirrored)) && !mirrored.some(([place]) => refused.includes(place));
    const shown = found?.filter(isOpen).slice(0, SHOWN) ?? [];
    const list = byId("suggestions");
    const hadFocus = [list, this.#accepted].some((part) => part.contains(document.activeElement));
    if (found || !this.#isJustAccepted) this.#acceptedDrawing = undefined;
    this.#accepted.hidden = !this.#acceptedDrawing;
    list.replaceChildren(...shown.map((suggestion, i) => this.#card(suggestion, i + 1)));
    const heir = [list, this.#accepted, byId("mend")].find((part) => part.offsetHeight);
    if (hadFocus) heir?.focus({ preventScroll: true });
    this.drawingBoard.number(shown.map(changedPlaces));

    let advice = "No small change was found that helps. Draw bolder lines, or press Mend all.";
    if (fault) advice = fault;
    else if (!found) advice = isReady() ? "Looking for small changes…" : "Suggestions are loading…";
    else if (shown.length) advice = "Choose one to see it on the board.";
    byId("advice").textContent = this.#wanted ? advice : "";
    byId("unreject").hidden = !rejected.length;
    byId("unreject").textContent = `Bring back ${plural(rejected.length, "rejected one")}`;
  }

  /** @type {(suggestion: Suggestion, rank: number) => HTMLElement} */
  #card(suggestion, rank) {
    const { changes, mirrored, settles, left } = suggestion;
    const { drawing } = this.workspace;
    const after = painted(drawing, mirrored);
    const places = changedPlaces(suggestion);
    const gain = left ? `Settles ${settles} of ${settles + left}` : `Settles all ${settles}`;
    const named = changes.length > NAMED ? changes.slice(0, 1) : changes;
    const more = named === changes ? "" : `, and ${changes.length - 1} cells beside it`;
    const mirror = mirrored.length > changes.length ? ", mirrored" : "";
    const words =
      capitalised(named.map((change) => wordsFor(drawing, change)).join("; ")) + more + mirror;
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
      const list = byId("suggestions").getBoundingClientRect();
      this.#accepted.style.height = `${list.height}px`;
      this.#accepted.style.paddingTop = `${accept.getBoundingClientRect().top - list.top}px`;
      this.#acceptedDrawing = after;
      this.workspace.edit((old) => painted(old, mirrored));
      this.drawingBoard.outline(places);
    });
    const reject = button(
      "Reject",
      () => {
        this.#rejected.push(suggestion);
        this.preview();
        this.#list();
      },
      "quiet",
    );
    accept.ariaLabel = `Accept ${rank}`;
    reject.ariaLabel = `Reject ${rank}`;
    const card = make("li", {}, look, accept, reject);
    const show = () => {
      this.preview(after);
      card.ariaCurrent = "true";
      this.drawingBoard.outline(places);
    };
    look.onclick = look.onfocus = show;
    look.onblur = ({ relatedTarget }) => {
      if (relatedTarget && relatedTarget !== accept) this.preview();
    };
    card.onpointerenter = ({ pointerType }) => {
      if (pointerType === "mouse") show();
    };
    card.onpointerleave = ({ pointerType }) => {
      if (pointerType === "mouse") this.preview();
    };
    return card;
  }
}

/** @type {(drawing: Drawing, change: [number, string]) => string} */
function wordsFor(drawing, [place, mark]) {
  const width = widthOf(drawing);
  const color = Object.keys(drawing.palette).indexOf(mark) + 1;
  const cell = `row ${Math.floor(place / width) + 1}, column ${(place % width) + 1}`;
  if (mark === BLANK) return `clear ${cell}`;
  return unlessBlack(drawing.palette) ? `colour ${color} at ${cell}` : `fill ${cell}`;
}
