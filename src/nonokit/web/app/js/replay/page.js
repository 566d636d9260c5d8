// The page that `nonokit explain -o steps.html` writes. It has no site around it to link to.

import { Board } from "../board/board.js";
import { byId, capitalised } from "../dom.js";
import { replay } from "./steps.js";

const { puzzle, explanation, packs, stepsPerPack } = JSON.parse(byId("data").textContent);

/** The figures are gzipped in packs, and only the pack that has this step is unpacked. */
async function figuresOf(/** @type {number} */ step) {
  const pack = atob(packs[Math.floor(step / stepsPerPack)]);
  const bytes = Uint8Array.from(pack, (byte) => byte.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(unpacked).json())[step % stepsPerPack];
}

const board = new Board(byId("frame"), puzzle);
replay(board, explanation, { name: capitalised, figuresOf })(0);
onresize = () => board.view.fit();
onkeydown = ({ key, target, altKey }) => {
  const id = { ArrowLeft: "back", ArrowRight: "forward" }[key];
  if (id && target !== byId("slider") && !altKey) byId(id).click();
};
