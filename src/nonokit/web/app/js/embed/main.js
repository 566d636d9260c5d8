// The embedded page, which plays the one puzzle in its address.

import { byId, messageOf } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-taps.js";
import { puzzleIn } from "../links.js";
import { checkedVerdict } from "../play/winnable.js";
import { setUpSettings } from "../play/settings.js";
import { EmbeddedGame } from "./embedded-game.js";

function linkedPuzzle() {
  const puzzle = puzzleIn(location.hash);
  if (!puzzle) throw new Error("This link is damaged or cut short: it holds no puzzle");
  return puzzle;
}

function start() {
  let puzzle;
  try {
    puzzle = linkedPuzzle();
  } catch (error) {
    byId("fault").textContent = messageOf(error);
    byId("failure").hidden = false;
    return;
  }
  const { signal } = new AbortController();
  byId("game").hidden = false;
  document.title = new EmbeddedGame(puzzle, signal).name;
  checkedVerdict(puzzle, signal);
}

// A sandbox forbids forms, even one that only closes its dialog.
for (const dialog of document.querySelectorAll("dialog")) {
  for (const action of dialog.querySelectorAll("form button")) {
    action.addEventListener("click", (event) => {
      event.preventDefault();
      dialog.close();
    });
  }
}
byId("open-menu").onclick = () => byId("menu", HTMLDialogElement).showModal();
// A blog's editor may change the frame's address without loading it again.
onhashchange = () => location.reload();
guardAgainstDoubleTaps();
setUpSettings();
start();
