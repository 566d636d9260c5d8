// Checks the names and the types of a call's options. Python judges their values, but it could not
// word a wrong type for JavaScript, and JSON would turn NaN into null on the way.

import { NonogramSolverError } from "../../engine/errors.js";

/** @typedef {{name: string, has: (value: any) => boolean}} Kind */

/** @type {Kind} */
export const WHOLE = { name: "a whole number", has: Number.isSafeInteger };
/** @type {Kind} */
export const NUMBER = { name: "a number", has: Number.isFinite };
/** @type {Kind} */
export const STRING = { name: "a string", has: (value) => typeof value === "string" };
/** @type {Kind} */
export const BOOLEAN = { name: "true or false", has: (value) => typeof value === "boolean" };
/** @type {Kind} A signal from another frame is no instance of this one's AbortSignal. */
export const SIGNAL = { name: "an AbortSignal", has: (value) => "throwIfAborted" in Object(value) };

/** @type {(value: unknown, kind: Kind) => boolean} */
export const isPairOf = (value, kind) =>
  Array.isArray(value) && value.length === 2 && [...value].every(kind.has);

/** @type {(value: any) => string} */
function shown(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Object(value) !== value) return String(value);
  if (!Array.isArray(value)) return "an object";
  const isBrief = value.length <= 4 && !value.some(Array.isArray);
  return isBrief ? `[${value.map(shown).join(", ")}]` : "an array";
}

/**
 * Gives the options that are set, which leaves out those that are null or undefined.
 * @type {(call: string, options: unknown, kinds: Record<string, Kind>) => Record<string, any>}
 */
export function checkedOptions(call, options, kinds) {
  options ??= {};
  if (typeof options !== "object" || Array.isArray(options)) {
    throw new NonogramSolverError(`${call} takes an object of options, not ${shown(options)}`);
  }
  const given = Object.entries(Object(options));
  const unknown = given.find(([name]) => !Object.hasOwn(kinds, name));
  if (unknown) {
    const known = Object.keys(kinds).join(", ");
    throw new NonogramSolverError(`${call} has no option "${unknown[0]}"; it has ${known}`);
  }
  const set = given.filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of set) {
    if (!kinds[name].has(value)) {
      throw new NonogramSolverError(`${name} must be ${kinds[name].name}, not ${shown(value)}`);
    }
  }
  return Object.fromEntries(set);
}

/**
 * A call may wait for its turn, so it takes a copy of what the caller might change meanwhile.
 * Unlike `structuredClone`, JSON also copies the proxies in which frameworks wrap their state.
 * @param {object} fields
 */
export function copyOf(fields) {
  try {
    return JSON.parse(JSON.stringify(fields));
  } catch (cause) {
    throw new NonogramSolverError("The puzzle holds a value that JSON cannot", { cause });
  }
}
