// The library to pick from, and the daily puzzle.

import { byId, capitalised, make, plural } from "../dom.js";
import { identityOf } from "../links.js";
import { pictureOf } from "../picture.js";
import { sizeText } from "../puzzle.js";
import { dayOf, loadGame, streak } from "./saves.js";

/** @import {Picture} from "../library.js" */

const GRADES = ["easy", "medium", "hard", "expert", "lookahead", "search"];
const DAY_MS = 86_400_000;

/** @param {Picture} picture */
const sideOf = ({ puzzle }) => Math.max(puzzle.rows.length, puzzle.columns.length);

/** @param {Picture} picture */
const sizeClassOf = (picture) => String(Math.ceil(sideOf(picture) / 5) * 5);

/** The same for everyone on a date. It goes through every picture of a sitting's size in turn. */
export function dailyPicture(/** @type {Picture[]} */ library, /** @type {string} */ day) {
  const fitting = library.filter((picture) => sideOf(picture) >= 10 && sideOf(picture) <= 20);
  // A prime stride visits them all, and mixes the sizes.
  return fitting[((Date.parse(day) / DAY_MS) * 7919) % fitting.length];
}

export function streakText() {
  return streak() ? `Streak: ${plural(streak(), "day")}` : "Solve it to start a streak";
}

/** @param {Picture[]} library */
export function showShelf(library) {
  const size = byId("size", HTMLSelectElement);
  const grade = byId("grade", HTMLSelectElement);
  if (size.length === 1) {
    const sizes = [...new Set(library.map(sizeClassOf))].sort((a, b) => Number(a) - Number(b));
    size.append(...sizes.map((side) => new Option(`${side}×${side}`, side)));
    const grades = GRADES.filter((name) => library.some((picture) => picture.grade === name));
    grade.append(...grades.map((name) => new Option(capitalised(name), name)));
  }
  const fill = () => {
    const chosen = library.filter(
      (picture) =>
        ["", sizeClassOf(picture)].includes(size.value) &&
        ["", picture.grade].includes(grade.value),
    );
    const solved = chosen.filter(({ puzzle }) => loadGame(puzzle)?.solved).length;
    const groups = [...Map.groupBy(chosen, sizeClassOf)].sort(([a], [b]) => Number(a) - Number(b));
    byId("tiles").replaceChildren(
      ...groups.flatMap(([side, pictures]) => [
        make("h2", {}, `Up to ${side}×${side}`),
        make("ul", { className: "tiles" }, ...pictures.map((one) => tileOf(one, library))),
      ]),
    );
    byId("tally").textContent = `${solved} of ${plural(chosen.length, "puzzle")} solved`;
  };
  size.onchange = grade.onchange = fill;
  fill();

  const { puzzle } = dailyPicture(library, dayOf());
  const today = loadGame(puzzle, dayOf());
  byId("daily-picture").replaceChildren(
    today?.solved
      ? pictureOf(puzzle, today.marks, puzzle.title ?? "")
      : String(new Date().getDate()),
  );
  byId("streak").textContent = streakText();
}

/** @type {(picture: Picture, library: Picture[]) => HTMLElement} */
function tileOf(picture, library) {
  const { puzzle, grade } = picture;
  const saved = loadGame(puzzle);
  const number = String(library.indexOf(picture) + 1);
  const progress = saved?.solved ? "solved" : saved ? "begun" : "fresh";
  const caption = (saved?.solved && puzzle.title) || capitalised(grade);
  const facts = [
    `No. ${number}`,
    sizeText(puzzle),
    puzzle.palette && "colour",
    caption,
    saved && progress,
  ];
  const title = facts.filter(Boolean).join(", ");
  const className = `tile ${progress} ${grade} ${puzzle.palette ? "colored" : ""}`;
  const face = saved ? pictureOf(puzzle, saved.marks, progress) : number;
  const link = make(
    "a",
    { href: `#${identityOf(puzzle)}`, className, title, ariaLabel: title },
    make("span", { className: "thumb" }, face),
    make("small", {}, caption),
  );
  return make("li", {}, link);
}
