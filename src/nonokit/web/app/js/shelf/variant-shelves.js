// The shelves of the puzzles that change the rules.

/**
 * By variant. A variant's name is also the anchor of its shelf, and that of its lesson.
 * @type {Record<string, {heading: string, rule: string}>}
 */
export const VARIANT_SHELVES = {
  blots: { heading: "Blots", rule: "A blot hides a number, so its block may have any length." },
  triangles: { heading: "Triangles", rule: "Half cells are glued to the ends of some blocks." },
};
