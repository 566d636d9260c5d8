// Which puzzle the boxes hold: a link's, a draft's, or one that replaces those and can be undone.

import { byId, messageOf, notice, plural, warnWhile } from "../dom.js";
import { doubtAbout, fragmentOf, puzzleIn } from "../links.js";
import { Drafts, isEmpty } from "./saved-clues.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Draft} from "./saved-clues.js" */
/** @import {Editor} from "./clue-boxes.js" */

export const NOTHING = { rows: [], columns: [] };
// Browsers limit how often an address may change, so it waits for a pause in the typing.
const ADDRESS_DELAY_MS = 200;
const UNKEPT = "This browser is not keeping what you type, so share or download it before you go.";

export class Desk {
  #drafts = new Drafts();
  #untouched = false;
  #addressTimer = 0;

  /**
   * @param {Editor} editor
   * @param {() => void} solve
   */
  constructor(editor, solve) {
    this.editor = editor;
    this.solve = solve;
    const recent = byId("recent", HTMLSelectElement);
    recent.onchange = () => this.#goBackTo(recent.value);
    byId("undo").onclick = () => this.undo();
    onpopstate = () => this.#follow();
  }

  /** A visit with no link goes on with work that was left unfinished. */
  start() {
    this.#drafts.recall();
    const [[id, last] = []] = location.hash || history.state ? [] : this.#drafts.all();
    if (id && last?.typed) this.#drafts.adopt(id);
    this.#follow();
  }

  /** Whether the boxes are as they were when they replaced something. */
  get justReplaced() {
    return Boolean(this.#drafts.current?.before) && this.#untouched;
  }

  /** Keeps what the visitor has just typed. */
  keep() {
    const { id } = this.#drafts;
    this.#untouched = false;
    this.#drafts.amend({ ...this.editor.contents, typed: true, solved: false });
    this.#showKept(id !== this.#drafts.id);
  }

  /** After a reload, the answer comes again. */
  noteSolved() {
    if (!this.#drafts.current?.solved)
      this.#drafts.amend({ ...this.editor.contents, solved: true });
  }

  /**
   * Changes the boxes in a new entry of the history, so that Undo and Back bring the last back.
   * @param {() => void} change
   * @param {boolean} [mending] If so, it is still the visitor's own work.
   */
  replace(change, mending = false) {
    const typed = mending && Boolean(this.#drafts.current?.typed);
    history.pushState(null, "", location.pathname + location.search);
    notice("link");
    change();
    this.#drafts.begin({ ...this.editor.contents, typed });
    this.#untouched = true;
    this.#showKept();
  }

  /** @param {Puzzle} puzzle */
  open(puzzle) {
    this.replace(() => this.editor.load(puzzle));
  }

  /** Opens a puzzle whose text has landed in a box. That text is nothing to go back to. */
  openPasted(/** @type {Puzzle} */ puzzle) {
    this.editor.load(puzzle);
    this.#drafts.amend({ ...this.editor.contents, typed: false });
    this.#untouched = true;
    this.#showKept();
  }

  undo() {
    const before = this.#drafts.current?.before;
    if (before) this.#goBackTo(before);
  }

  showInAddressSoon() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.showInAddress(), ADDRESS_DELAY_MS);
  }

  /** Keeps the puzzle in the address, for a bookmark. A link that already holds it stays. */
  showInAddress() {
    clearTimeout(this.#addressTimer);
    const { puzzle } = this.editor;
    const fragment = puzzle ? `#${fragmentOf(puzzle)}` : "";
    const linked = linkedPuzzle(() => {});
    if (linked === undefined && !fragment) return;
    if (fragment === (linked ? `#${fragmentOf(linked)}` : location.hash)) return;
    history.replaceState(history.state, "", location.pathname + location.search + fragment);
    notice("link");
  }

  /** @param {string} id */
  #goBackTo(id) {
    history.pushState({ draft: id }, "", location.pathname + location.search);
    this.#follow();
    // It is now the latest, which the next visit goes on with.
    this.#drafts.amend(this.editor.contents);
    this.#untouched = true;
    this.#showKept();
  }

  /** Shows what this entry of the history holds. */
  #follow() {
    notice("link");
    const linked = linkedPuzzle((error) => notice("link", messageOf(error)));
    if (linked) notice("link", doubtAbout(location.hash, linked));
    const id = history.state?.draft;
    const draft = this.#drafts.get(id);
    if (draft) {
      this.#drafts.adopt(id);
      this.editor.contents = draft;
    } else if (linked === undefined) {
      this.#drafts.adopt(this.#drafts.id); // a bad link takes nothing away
    } else {
      this.editor.load(linked ?? NOTHING);
      if (linked || this.#drafts.id)
        this.#drafts.begin({ ...this.editor.contents, solved: !!linked });
    }
    if (this.editor.puzzle && (draft ? draft.solved : linked)) this.solve();
    this.#showKept();
  }

  /** @param {boolean} [listing] Reading every draft is too slow for every key. */
  #showKept(listing = true) {
    const { kept, current, id } = this.#drafts;
    if (kept || current?.typed) warnWhile("storage", !kept, UNKEPT);
    if (!listing) return;
    byId("undo").hidden = !this.#drafts.get(current?.before);
    const seen = new Set([current && textOf(current)]);
    const others = this.#drafts.all().filter(([other, draft]) => {
      const isNew = other !== id && draft.typed && !isEmpty(draft) && !seen.has(textOf(draft));
      return isNew && seen.add(textOf(draft));
    });
    const options = others.map(([other, draft]) => new Option(labelOf(draft), other));
    byId("recent").replaceChildren(new Option("Earlier drafts…", ""), ...options);
    byId("recent").hidden = !others.length;
  }
}

/** @type {(complain: (error: unknown) => void) => Puzzle | null | undefined} Undefined if bad. */
function linkedPuzzle(complain) {
  try {
    return puzzleIn(location.hash);
  } catch (error) {
    return void complain(error);
  }
}

const textOf = (/** @type {Draft} */ { rows, columns, credits }) =>
  JSON.stringify([rows, columns, credits]);

/** @param {Draft} draft */
function labelOf({ rows, columns, credits, time }) {
  const count = (/** @type {string} */ text) => (text.trim() ? text.trim().split("\n").length : 0);
  const size = `${plural(count(rows), "row")}, ${plural(count(columns), "column")}`;
  const when = new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return [credits.title, size, when].filter(Boolean).join(" · ");
}
