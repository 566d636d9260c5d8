// The panel that holds a hint. It opens below or beside the board, which stays where it is.

import { byId, capitalised, ruleLink } from "../dom.js";
import { isFramed } from "../framing.js";

/** @import {Board} from "../board/board.js" */

export class HintPanel {
  #panel = byId("hint-panel");
  /**
   * These are the cells that the words speak of.
   * @type {number[]}
   */
  #places = [];

  /**
   * @param {Board} board
   * @param {{back: () => void, close: () => void}} actions
   * @param {AbortSignal} signal Ends the game.
   */
  constructor(board, { back, close }, signal) {
    this.board = board;
    byId("hint-back").onclick = back;
    byId("hint-close").onclick = close;
    byId("hint-rest").onclick = () => this.#showRest();
    // The frame's own scrolling does not bubble, so it is caught on its way down.
    addEventListener("scroll", () => this.#offerRest(), { capture: true, signal });
    const resized = () => {
      this.#panel.classList.remove("frozen");
      this.#offerRest();
    };
    addEventListener("resize", resized, { signal });
  }

  get isOpen() {
    return this.#panel.classList.contains("open");
  }

  /** Opens the panel, or lets an open one take the height of its words. */
  open() {
    this.#panel.classList.remove("frozen");
    this.#panel.classList.add("open");
  }

  /** Keeps the panel at its height, or so many pixels less, whatever becomes of its words. */
  freeze(less = 0) {
    const { height } = this.#panel.getBoundingClientRect();
    this.#panel.style.setProperty("--frozen-height", `${height - less}px`);
    this.#panel.classList.add("frozen");
  }

  close() {
    if (this.#panel.contains(document.activeElement)) byId("hint").focus({ preventScroll: true });
    this.#panel.classList.remove("open", "frozen");
    this.board.view.pinClues();
  }

  /**
   * Gives the board as much room as it can take without moving. A board that was scrolled to clear
   * the panel would slide back if the panel closed.
   * @returns {boolean} Whether the panel has to stay.
   */
  giveWay() {
    const { frame } = this.board;
    const { scrollLeft, scrollTop, scrollHeight, clientHeight } = frame;
    const pageScroll = scrollY;
    this.#panel.classList.add("lifted");
    const hasFrameSlid = frame.scrollTop !== scrollTop || frame.scrollLeft !== scrollLeft;
    const hasPageSlid = scrollY !== pageScroll;
    this.#panel.classList.remove("lifted");
    frame.scrollTo(scrollLeft, scrollTop);
    scrollTo(scrollX, pageScroll);
    if (hasFrameSlid)
      this.freeze(Math.max(0, Math.floor(scrollHeight - scrollTop - clientHeight) - 1));
    return hasFrameSlid || hasPageSlid;
  }

  /** @param {{canGoBack?: boolean, technique?: string, places?: number[]}} foot */
  showFoot({ canGoBack = false, technique = "", places = [] }) {
    this.#setHidden("hint-back", !canGoBack);
    const lesson = byId("hint-lesson");
    // A link that is put in again would lose the focus, and be announced again.
    if (lesson.textContent !== capitalised(technique)) {
      lesson.replaceChildren(technique && !isFramed ? ruleLink(technique) : capitalised(technique));
    }
    this.#places = places;
    this.#offerRest();
  }

  /** A long line, or scattered mistakes, may not fit on the screen at once. */
  #offerRest() {
    this.#setHidden("hint-rest", !this.board.view.outOfView(this.#places).length);
  }

  /** Each press goes on from the cells in view, and starts again after the last. */
  #showRest() {
    const { view } = this.board;
    const unseen = view.outOfView(this.#places);
    const lastSeen = Math.max(...this.#places.filter((place) => !unseen.includes(place)));
    const further = unseen.filter((place) => place > lastSeen);
    view.bringIntoView(further.length ? further : unseen, null);
  }

  /** @type {(id: string, hidden: boolean) => void} */
  #setHidden(id, hidden) {
    if (hidden && byId(id) === document.activeElement) byId("hint").focus({ preventScroll: true });
    byId(id).hidden = hidden;
  }
}
