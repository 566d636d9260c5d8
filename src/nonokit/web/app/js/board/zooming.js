// The buttons and the fingers that zoom a board.

import { byId } from "../dom.js";
import { setUpPinching } from "./pinching.js";

/** @import {Board} from "./board.js" */

const STEP = 1.25;

/** @type {(board: Board, zoomed?: () => void) => void} */
export function setUpZooming(board, zoomed = () => {}) {
  for (const [id, factor] of Object.entries({ smaller: 1 / STEP, larger: STEP })) {
    byId(id).onclick = () => {
      board.view.zoomBy(factor);
      zoomed();
    };
  }
  setUpPinching(board, zoomed);
}
