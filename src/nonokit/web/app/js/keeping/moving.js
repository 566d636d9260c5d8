// Lets a backup follow a site with its own puzzles to another host.
//
// A site's games have its address in their names. In a backup from any other site they keep that
// address, and so never count here.

import { HERE, hasOwnPuzzles, partsOf } from "../site.js";
import { merge } from "./merging/merge.js";

/** @import {Records} from "../storage.js" */
/** @typedef {{address: string, mark: string | null}} Origin The site that saved a backup. */

/** @returns {Origin | undefined} */
export const thisSite = () =>
  hasOwnPuzzles ? { address: HERE.slice(1), mark: SITE_MARK } : undefined;

const hostOf = (/** @type {unknown} */ address) => String(address).split("/")[0];

/**
 * Gives a backup's records, renamed for this address if this very site saved them on another host.
 * @type {(records: Records, origin?: Origin) => Records}
 */
export function movedHere(records, origin) {
  const here = thisSite();
  if (!here || origin?.mark !== here.mark || hostOf(origin.address) === hostOf(here.address)) {
    return records;
  }
  const there = `@${origin.address}`;
  const [moved, others] = [new Map(), new Map()];
  for (const [key, text] of records) {
    if (partsOf(key).site === there) moved.set(key.split(there).join(HERE), text);
    else others.set(key, text);
  }
  // The backup may hold games of this address too, from an earlier backup that was restored there.
  return new Map([...moved, ...merge(others, moved).merged]);
}
