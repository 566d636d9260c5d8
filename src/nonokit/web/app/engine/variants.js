// The kinds of puzzle that change the rules. A puzzle is at most one of them.

/** @typedef {"blots" | "triangles"} Variant The site and the module take no triddler. */

export const VARIANT_NAMES = { blots: "blots", triangles: "glued triangles" };

/** Such a puzzle, as a sentence names it. */
export const phraseOf = (/** @type {Variant} */ variant) =>
  `a puzzle with ${VARIANT_NAMES[variant]}`;

const TRIDDLER_LISTS = ["topleft", "bottomleft", "top", "topright", "bottom", "bottomright"];

/** @type {(puzzle: any) => boolean} */
export const isTriddler = (puzzle) =>
  !puzzle?.rows && TRIDDLER_LISTS.some((name) => Array.isArray(puzzle?.[name]));
