// Uses a device at random. Its storage is a map of keys to texts, and its clock always goes on.

import * as drawings from "../../../src/nonokit/web/app/js/make/saved-drawings.js";
import { blotsToggled } from "../../../src/nonokit/web/app/js/make/blots.js";
import { drawingOf, painted } from "../../../src/nonokit/web/app/js/make/drawing.js";
import { clashIn } from "../../../src/nonokit/web/app/js/make/half-cells.js";
import { Game } from "../../../src/nonokit/web/app/js/play/game.js";
import { SavedGame } from "../../../src/nonokit/web/app/js/play/saved-games.js";
import { store, stored, storedRecords } from "../../../src/nonokit/web/app/js/storage.js";

export const PUZZLES = [
  { puzzle: { rows: [[3], [1], [1]], columns: [[1], [3], [1]] }, solution: "###.#..#." },
  {
    puzzle: {
      rows: [[[2, "r"]], [[1, "b"]]],
      columns: [
        [
          [1, "r"],
          [1, "b"],
        ],
        [[1, "r"]],
      ],
      palette: { r: "#ff0000", b: "#0000ff" },
    },
    solution: "rrb.",
  },
  { puzzle: { rows: [[["?", "#"]], [1]], columns: [[2], [["?", "#"]]] }, solution: "###." },
  { puzzle: { rows: [["◢◣"], ["◥1"]], columns: [["◢◥"], ["◣1"]] }, solution: "◢◣◥#" },
];

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

let now = 0;
Date.now = () => (now += 1);

/** Gives a seeded function that picks a whole number below a limit. */
export function generator(seed) {
  let state = seed * 7919;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

const pick = (list, random) => list[random(list.length)];

function play(random) {
  const { puzzle, solution } = pick(PUZZLES, random);
  const game = new Game(puzzle, new SavedGame(puzzle));
  const place = random(solution.length);
  const markRightly = () => game.set(new Map([[place, solution[place]]]));
  const acts = [
    ...Array(8).fill(markRightly),
    () => game.set(new Map([[place, pick([...solution, "?"], random)]])),
    () => game.set(new Map([...solution].entries())),
    () => game.toggleTick(`${random(4)}.0`),
    () => game.beginTrial(),
    () => game.keepTrial(),
    () => game.discardTrial(),
    () => game.undo(),
    () => game.restart(),
  ];
  pick(acts, random)();
}

function draw(random) {
  const [id, draft] = pick([...drawings.allDrafts(), []], random);
  if (!id) {
    const name = `d${now}`;
    drawings.saveDraft(name, { drawing: drawingOf(["#..", "..."]), credits: {}, aim: "easy" });
    if (random(2)) drawings.saveUnderlay(name, `jpeg${name}`);
  } else if (random(5)) {
    const old = draft.drawing;
    const changes = [
      ...[..."#.◢"].map((mark) => painted(old, [[1 + random(5), mark]])),
      { ...old, blots: blotsToggled(old, "row", 0) },
    ];
    const drawing = pick(
      changes.filter((changed) => !clashIn(changed)),
      random,
    );
    drawings.saveDraft(id, { ...draft, drawing });
    drawings.saveSteps(id, { past: [...drawings.loadSteps(id).past, draft.drawing], future: [] });
  } else {
    drawings.deleteDraft(id);
  }
}

function type(random) {
  const key = `draft:t${random(3)}`;
  const rows = `${random(4) ? (stored(key)?.rows ?? "") : ""}${random(9)}\n`;
  const opened = { rows: [], columns: [] };
  store(key, { version: 1, rows, columns: "", opened, credits: {}, typed: true, time: Date.now() });
}

function doTheRest(random) {
  const records = [
    [`lesson:${random(2)}`, { version: 1, next: random(9), found: random(9), time: Date.now() }],
    [`daily:2027-01-0${1 + random(9)}`, true],
    [`result:${Date.now()}`, { version: 1, ms: random(1000) }],
    [`setting:${random(2)}`, Boolean(random(2))],
    [`credits:${random(2)}`, { version: 1, [pick(["title", "author"], random)]: `${random(3)}` }],
    [`future:${random(2)}`, { unheardOf: random(3) }],
  ];
  store(...pick(records, random));
}

/** Gives a device's records after some more use. */
export function use(records, random) {
  const items = [...records].map(([key, text]) => [`nonokit:${key}`, text]);
  const value = Object.assign(new Storage(), Object.fromEntries(items));
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  for (let left = random(16); left > 0; left--) {
    pick([play, play, play, draw, draw, type, doTheRest], random)(random);
  }
  return storedRecords();
}
