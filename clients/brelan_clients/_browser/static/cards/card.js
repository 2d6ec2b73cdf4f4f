// A card on the page. Each face is drawn once, into the page's <defs>, the first time that it is needed.

import { draw, h } from "../page/dom.js";
import { language, t } from "../page/language.js";
import { court, jester, mandolin } from "./courts.js";
import { BLUE, GOLD, INK, PAPER, RED, bothEnds, colourOf, lettering, pip } from "./ink.js";
import { cardName, isCard, rankLetter, split } from "./names.js";
import { trump } from "./trumps.js";

/** By rank: the heights of the pips in the two side columns, then of those in the middle. */
const LAYOUTS = [
  [[], [38, 108]],
  [[], [38, 73, 108]],
  [[38, 108], []],
  [[38, 108], [73]],
  [[38, 73, 108], []],
  [[38, 73, 108], [55.5]],
  [
    [38, 73, 108],
    [55.5, 90.5],
  ],
  [[36, 60, 86, 110], [73]],
  [
    [36, 60, 86, 110],
    [48, 98],
  ],
];

/** @param {string} rank @param {string} suit */
function pips(rank, suit) {
  if (rank === "A" || rank === "1") {
    return [
      h("circle", { cx: 50, cy: 76, r: 27, fill: "none", stroke: GOLD, "stroke-width": 1.2 }),
      pip(suit, 50, 76, 38),
    ];
  }
  const [sides, middle] = LAYOUTS[Number(rank) - 2];
  const size = sides.length === 0 ? 29 : sides.length === 4 ? 17.5 : sides.length === 3 ? 20 : 23;
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    pip(suit, x, y, size, colourOf(suit), y > 73 ? 180 : 0);
  return [sides.map((y) => [at(35.5, y), at(64.5, y)]), middle.map((y) => at(50, y))];
}

function back() {
  const lattice = [];
  for (let row = 0; row < 11; row++) {
    for (let x = row % 2 ? 23 : 14; x < 90; x += 18)
      lattice.push(pip("D", x, 15.5 + row * 11.5, 11, "#a53a45"));
  }
  return [
    h("rect", { x: 5, y: 5, width: 90, height: 136, rx: 4, fill: "#7f1d2b" }),
    lattice,
    h("ellipse", { cx: 50, cy: 73, rx: 25, ry: 25, fill: "#7f1d2b", stroke: GOLD, "stroke-width": 1.5 }),
    [-16, 0, 16].map((x) => pip("D", 50 + x * 0.85, 73, x ? 14 : 24, GOLD)),
  ];
}

/** @param {string} code */
function face(code) {
  if (code === "back") return back();
  if (code === "JK")
    return [
      jester(),
      bothEnds([...t("JOKER", "JOKER")].map((letter, row) => lettering(letter, 13, 20 + row * 14, 16, RED))),
    ];
  if (code === "EX") {
    return [
      h("rect", {
        x: 4,
        y: 4,
        width: 92,
        height: 138,
        rx: 5,
        fill: "#fbefd0",
        stroke: "#8f1d2c",
        "stroke-width": 2,
      }),
      h("g", { transform: "translate(50 73) scale(0.8) translate(-50 -70)" }, mandolin()),
      bothEnds([pip("T", 20, 21, 25, BLUE), lettering(t("EXCUSE", "EXCUSE"), 63, 26, 16, RED, 56)]),
    ];
  }
  const { rank, suit } = split(code);
  if (suit === "T") return trump(Number(rank));
  const corner = [
    lettering(rankLetter(rank), 15, 27, 30, colourOf(suit), rank === "10" ? 24 : undefined),
    pip(suit, 13, 39.5, 15),
  ];
  return ["J", "C", "Q", "K"].includes(rank)
    ? [court(rank, suit), bothEnds(corner)]
    : [pips(rank, suit), bothEnds(corner)];
}

const blank = () =>
  h("rect", { x: 0.5, y: 0.5, width: 99, height: 145, rx: 8, fill: PAPER, stroke: "#b9b2a0" });

/** @param {string} code */
function faceId(code) {
  const id = `face-${language}-${code}`;
  if (!document.getElementById(id)) {
    const group = document.createElementNS("http://www.w3.org/2000/svg", "g");
    group.id = id;
    draw(group, [blank(), face(code)]);
    document.getElementById("faces")?.append(group);
  }
  return id;
}

/** A card of another make shows its own spelling. @param {string} code */
function foreign(code) {
  const letters = [...code];
  return [
    blank(),
    bothEnds(lettering(letters.slice(0, 2).join(""), 20, 28, 22, INK)),
    lettering(code, 50, 82, 26, BLUE, letters.length > 5 ? 84 : undefined),
  ];
}

/**
 * A card, as wide as the CSS variable `--card`. One whose name starts with `?` lies face down.
 * @param {string} code
 * @param {{from?: string, to?: string} & import("../page/dom.js").Props} [props] `from` and `to` name the spots
 *   that it flies in from and away to; the rest is as for `h`
 */
export function card(code, { from, to, ...props } = {}) {
  const hidden = code.startsWith("?");
  const drawing =
    hidden || isCard(code) ? h("use", { href: `#${faceId(hidden ? "back" : code)}` }) : foreign(code);
  return h(
    "span.card",
    {
      key: code,
      role: "img",
      "aria-label": cardName(code),
      "data-card": code,
      "data-from": from,
      "data-to": to,
      ...props,
    },
    h("svg", { viewBox: "0 0 100 146", "aria-hidden": true }, drawing),
  );
}

/** A suit's sign, the size of a letter. @param {string} suit */
export function suitSign(suit) {
  return h(
    "svg.suit-sign",
    { viewBox: "-11 -11 22 22", "aria-hidden": true, "data-suit": suit },
    pip(suit, 0, 0, 20, "currentColor"),
  );
}
