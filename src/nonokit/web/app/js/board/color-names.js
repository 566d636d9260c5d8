// What colours are called. A page needs the names before Python has loaded, so this follows
// logic/colors.py, whose table of words it reads. A test holds the two to the same names.

import { lightnessOf, rgbOf } from "../thumbnail.js";

/** @type {Record<string, string>} A half cell is named for the corner that it fills. */
export const HALF_NAMES = {
  "◢": "lower right half",
  "◣": "lower left half",
  "◤": "upper left half",
  "◥": "upper right half",
};

/**
 * Names each letter of a palette. Colours that look alike are told apart by their shade.
 * @type {(palette?: Record<string, string>) => Record<string, string>}
 */
export function colorNames(palette = {}) {
  const darkestFirst = Object.keys(palette).sort(
    (a, b) => lightnessOf(palette[a]) - lightnessOf(palette[b]),
  );
  /** @type {Record<string, string>} */
  const names = {};
  for (const letter of Object.keys(palette)) {
    const name = nameOf(palette[letter]);
    const alike = darkestFirst.filter((other) => nameOf(palette[other]) === name);
    const rank = alike.indexOf(letter);
    const shade = COLOR_WORDS.shades[alike.length]?.[rank] ?? `shade-${rank + 1}`;
    names[letter] = alike.length > 1 ? `${shade} ${name}` : name;
  }
  return names;
}

function nameOf(/** @type {string} */ color) {
  const { hue, saturation, brightness } = hsvOf(color);
  if (saturation * brightness < 0.12) {
    if (brightness < 0.25) return "black";
    return brightness > 0.88 ? "white" : "grey";
  }
  const [[, name]] = COLOR_WORDS.hues.filter(([end]) => hue < end);
  // A dull red or orange looks brown.
  if (hue < 42 && saturation < 0.45 && brightness <= 0.8) return "brown";
  // Orange turns to brown sooner than other colours turn dark.
  if (brightness < (name === "orange" ? 0.8 : 0.7)) return COLOR_WORDS.dark[name] ?? name;
  if (saturation < 0.45 && brightness > 0.8) return COLOR_WORDS.pale[name] ?? name;
  return name;
}

/**
 * The hue is in degrees. The sums are done in the order of Python's `colorsys`, so that a colour on
 * the border between two names is rounded to the same side.
 * @param {string} color
 */
function hsvOf(color) {
  const channels = rgbOf(color).map((byte) => byte / 255);
  const brightness = Math.max(...channels);
  const range = brightness - Math.min(...channels);
  if (!range) return { hue: 0, saturation: 0, brightness };
  const [red, green, blue] = channels.map((channel) => (brightness - channel) / range);
  const sixths = [blue - green, 2 + red - blue, 4 + green - red][channels.indexOf(brightness)];
  const turns = sixths < 0 ? sixths / 6 + 1 : sixths / 6;
  return { hue: turns * 360, saturation: range / brightness, brightness };
}
