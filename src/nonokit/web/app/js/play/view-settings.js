// How the player likes the board: its zoom, and the minimum column. Both are remembered.

import { setUpZooming } from "../board/zooming.js";
import { toast } from "../dom.js";
import { isIdle, onIdleChange } from "../framing.js";
import { sizeText } from "../puzzle.js";
import { loadSetting, saveSetting } from "../storage.js";
import { isOn, onSettingChange } from "./settings.js";

/** @import {Board} from "../board/board.js" */

/** @type {(board: Board, signal: AbortSignal) => void} */
export function setUpViewSettings(board, signal) {
  const { view, table } = board;
  // What suits a 30×30 would be absurd on a 5×5.
  const setting = `zoom:${sizeText(board.puzzle)}`;
  const remembered = Number(loadSetting(setting));
  if (remembered > 0) view.zoom = remembered;
  setUpZooming(board, () => saveSetting(setting, view.zoom));
  addEventListener("resize", () => view.fit(), { signal });

  const showMinimum = () => {
    table.classList.toggle("with-minimum", isOn("minimum"));
    view.fit();
  };
  onSettingChange((name) => {
    if (name === "minimum") showMinimum();
  }, signal);
  showMinimum();

  let isTold = Boolean(loadSetting("told-moving"));
  const tellMoving = () => {
    if (isTold || isIdle() || !view.crowded || !matchMedia("(pointer: coarse)").matches) return;
    toast("Move and zoom with two fingers, or drag the clues or the map in the corner.");
    isTold = true;
    saveSetting("told-moving", true);
  };
  onIdleChange(tellMoving, signal);
  tellMoving();
}
