// What keeps the games of several sites apart, although a browser has one storage for their host.
//
// A site with its own puzzles puts its address into the name of each game, result and daily win.
// Nothing else tells two sites apart, and stays the same when one is renamed or built afresh.
// A site with nonokit's puzzles uses bare names, as every release has.

import { store, stored, storedKeys } from "./storage.js";

/** @typedef {{name: string, thing: string, site: string, day?: string}} Named */

/** This key has the address at which a site with nonokit's puzzles was last played. */
export const STOCK_ADDRESS = "stock-address";
// Tests import this module as it is written, without the builder's constants.
export const hasOwnPuzzles = typeof SITE_MARK === "string";
/** This is what follows the thing in a name. */
export const HERE = hasOwnPuzzles ? `@${siteAddress()}` : "";

function siteAddress() {
  const { host, pathname } = new URL(".", location.href);
  return host + pathname.replaceAll("@", "%40");
}

/**
 * A name is `THING`, then `@SITE` if it has a site, and then `@DAY` if it is a daily game's.
 * @type {(name: string) => Named}
 */
export function partsOf(name) {
  const [thing, ...rest] = name.split("@");
  const site = rest[0]?.includes("/") ? `@${rest.shift()}` : "";
  return { name, thing, site, day: rest[0] };
}

/** Lists a site's names that storage has after a prefix such as `game:`. */
export const storedNames = (/** @type {string} */ prefix, site = HERE) =>
  storedKeys(prefix)
    .map((key) => partsOf(key.slice(prefix.length)))
    .filter((named) => named.site === site);

export function noteStockAddress() {
  if (!hasOwnPuzzles && stored(STOCK_ADDRESS) !== siteAddress())
    store(STOCK_ADDRESS, siteAddress());
}

/** @type {Map<string, string> | undefined} */
let inherited;

/**
 * A site may have taken the place of one with nonokit's puzzles, whose games must not be lost. So it
 * goes on with them as ordinary games, unless they are known to belong to another address.
 * @returns {Map<string, string>} For a puzzle's identity, the name of its latest such game.
 */
export function inheritedGames() {
  if (inherited) return inherited;
  const isHeir = hasOwnPuzzles && [null, siteAddress()].includes(stored(STOCK_ADDRESS));
  const games = (isHeir ? storedNames("game:", "") : [])
    .map((named) => ({ ...named, time: Number(stored(`game:${named.name}`)?.time) || 0 }))
    .sort((one, other) => one.time - other.time);
  return (inherited = new Map(games.map(({ thing, name }) => [thing, name])));
}

if (hasOwnPuzzles) addEventListener("storage", () => (inherited = undefined));
