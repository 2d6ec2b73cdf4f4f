// The colours and strokes that every card is drawn with. A card is 100 wide and 146 high.

import { h } from "../page/dom.js";

export const INK = "#1d2130";
export const RED = "#c4262e";
export const BLUE = "#24508f";
export const GREEN = "#2d7a55";
export const GOLD = "#e6b33e";
export const SKIN = "#f8dcbc";
export const PAPER = "#fffdf6";
export const UPSIDE_DOWN = "rotate(180 50 73)";

/** Each fits a square from -10 to 10. @type {Record<string, string>} */
const PIPS = {
  S: "M0-10C3-5.5 9-2.5 9 2.6c0 4.6-5.6 5.8-8.1 2.2Q1.2 8.4 3.6 10h-7.2Q-1.2 8.4-.9 4.8C-3.4 8.4-9 7.2-9 2.6-9-2.5-3-5.5 0-10z",
  H: "M0 10C-3 5-9.5 1-9.5-4.2-9.5-10.2-1.8-11 0-5 1.8-11 9.5-10.2 9.5-4.2 9.5 1 3 5 0 10z",
  D: "M0-10.5Q3.6-4.6 8.2 0 3.6 4.6 0 10.5-3.6 4.6-8.2 0-3.6-4.6 0-10.5z",
  C: "M-2.6-1.6a4.6 4.6 0 115.2 0A4.6 4.6 0 111 4.4Q1.2 8.4 3.6 10h-7.2Q-1.2 8.4-1 4.4a4.6 4.6 0 11-1.6-6z",
  T: "M0-10l2.9 6.4 7 .7-5.2 4.7 1.5 6.9L0 5.2l-6.2 3.5 1.5-6.9-5.2-4.7 7-.7z",
};

/** @param {string} suit */
export const colourOf = (suit) => (suit === "H" || suit === "D" ? RED : INK);

/** A suit's sign, or a star for `T`. @param {string} suit @param {number} x @param {number} y @param {number} size */
export function pip(suit, x, y, size, fill = colourOf(suit), turn = 0) {
  return h("path", {
    d: PIPS[suit],
    fill,
    stroke: "none",
    transform: `translate(${x} ${y}) rotate(${turn}) scale(${size / 20})`,
  });
}

/** @param {string} d @param {string} fill */
export const shape = (d, fill) => h("path", { d, fill });

/** @param {string} d */
export const line = (d, stroke = INK, width = 0.9) =>
  h("path", { d, fill: "none", stroke, "stroke-width": width });

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
export const disc = (cx, cy, r, fill) => h("circle", { cx, cy, r, fill });

/** Shapes with an ink outline. @param {string} transform @param {import("../page/dom.js").Content} shapes */
export function outlined(transform, shapes, width = 0.9) {
  const pen = { stroke: INK, "stroke-width": width, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return h("g", { transform, ...pen }, shapes);
}

/** @param {string} words @param {number} x @param {number} y @param {number} size @param {string} fill @param {number} [width] squeezes the words */
export function lettering(words, x, y, size, fill, width) {
  const font = {
    "font-family": '"Times New Roman", Times, "Noto Serif", serif',
    "font-weight": 700,
    "font-size": size,
  };
  const fit = width && { textLength: width, lengthAdjust: "spacingAndGlyphs" };
  return h("text", { x, y, fill, "text-anchor": "middle", ...font, ...fit }, words);
}

/** The same drawing at both ends of the card. @param {import("../page/dom.js").Content} half */
export const bothEnds = (half) => [h("g", null, half), h("g", { transform: UPSIDE_DOWN }, half)];
