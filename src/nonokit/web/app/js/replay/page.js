// The page that `nonokit explain -o steps.html` writes. It has no site around it to link to.

import { Board } from "../board/board.js";
import { byId, capitalised } from "../dom.js";
import { replay } from "./steps.js";

const { puzzle, explanation } = JSON.parse(byId("data").textContent);
const board = new Board(byId("frame"), puzzle);
replay(board, explanation, { name: capitalised })(0);
onresize = () => board.view.fit();
onkeydown = ({ key, target, altKey }) => {
  const id = { ArrowLeft: "back", ArrowRight: "forward" }[key];
  if (id && target !== byId("slider") && !altKey) byId(id).click();
};
