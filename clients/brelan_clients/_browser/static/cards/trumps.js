// The 21 trumps: an emblem each, under a sky that goes from dawn to night as the numbers rise.

import { h } from "../page/dom.js";
import {
  BLUE,
  GOLD,
  GREEN,
  INK,
  PAPER,
  RED,
  bothEnds,
  disc,
  lettering,
  line,
  outlined,
  pip,
  shape,
} from "./ink.js";

const WOOD = "#8a5a33";
const SKIES = ["#fbdcc4", "#cfe8f3", "#a9d3ee", "#f6c789", "#c996b4", "#33437e", "#33437e"];
const HILLS = ["#a9cb8e", "#7fb97a", "#5fa56f", "#b3994f", "#6f6390", "#1f2a55", "#1f2a55"];

/** @param {number} count @param {(turn: number) => import("../page/dom.js").Content} part */
const around = (count, part) =>
  Array.from({ length: count }, (_, index) =>
    h("g", { transform: `rotate(${(360 * index) / count})` }, part(index)),
  );

/** Each fits a square from -24 to 24. @type {(() => import("../page/dom.js").Content)[]} */
const EMBLEMS = [
  // A robin, for the Petit
  () => [
    line("M-2 13v8M4 13v8M-14 21h28"),
    shape("M-23-4l12 3c6-2 7-14 16-14 8 0 10 6 10 12C15 8 8 14 0 14-10 14-17 6-23-4z", WOOD),
    shape("M15-4C15 7 9 13 3 14 1 6 4-4 15-4z", RED),
    shape("M14-10l8 3-7 3z", GOLD),
    line("M-11 2q7 8 12-2"),
    disc(8, -9, 1, INK),
  ],
  // A kite
  () => [
    line("M1 10q-2 10-10 7t-12 6"),
    shape("M6-24l14 15L1 10-8-13z", PAPER),
    shape("M6-24l14 15-16-2zM4-11L1 10-8-13z", RED),
    shape("M-11 13l5 8 1-7-7 6z", GOLD),
  ],
  // A boat
  () => [
    shape("M1-23Q16-10 18 8H1z", PAPER),
    shape("M-2-16V8h-15z", RED),
    shape("M-21 11h42l-8 9h-27z", WOOD),
    line("M-23 22q4-4 8 0t8 0 8 0 8 0 8 0 6 0", BLUE, 2),
  ],
  // A windmill
  () => [
    shape("M-10 23l4-29h12l4 29z", PAPER),
    shape("M-3 23v-7a3 3 0 016 0v7z", WOOD),
    h(
      "g",
      { transform: "translate(0 -6) rotate(35)" },
      around(4, () => shape("M0 0v-20h7v14H0z", RED)),
    ),
    disc(0, -6, 2, GOLD),
  ],
  // An apple tree
  () => [
    shape("M-5 23l2-22h6l2 22z", WOOD),
    shape("M-12 7a9 9 0 01-4-17A11 11 0 010-20a11 11 0 0116 10 9 9 0 01-4 17z", GREEN),
    [
      [-10, -3],
      [-4, -13],
      [9, -10],
      [3, -2],
      [13, 0],
    ].map(([x, y]) => disc(x, y, 2.3, RED)),
  ],
  // A lighthouse
  () => [
    shape("M0-14l-23-6v12zM0-14l23-6v12z", "#fff2b3"),
    shape("M-9 23l4-32H5l4 32z", PAPER),
    shape("M-6-2H6l.8 6H-6.8zM-7.5 11h15l.8 6H-8.3zM-6-18l6-6 6 6z", RED),
    shape("M-4-18h8v9h-8z", GOLD),
  ],
  // A balloon
  () => [
    line("M-5 10l1 7M5 10l-1 7"),
    shape("M-5 10C-26-6-16-24 0-24S26-6 5 10z", RED),
    shape("M-2 10C-12-6-8-24 0-24S12-6 2 10z", PAPER),
    shape("M-5 17H5l-1 7h-8z", WOOD),
  ],
  // A fish
  () => [
    shape("M-10 0l-13-10 3 10-3 10zM-4-8l5-9 8 8z", RED),
    shape("M-14 0C-4-15 14-14 23 0 14 14-4 15-14 0z", GOLD),
    line("M10-8q-4 8 0 16M2-5q-3 5 0 10M-4-4q-2 4 0 8"),
    disc(15, -2, 1.2, INK),
  ],
  // Mountains
  () => [
    shape("M-2 21L12-8l12 29z", "#8794ad"),
    shape("M-24 21l18-42 19 42z", BLUE),
    shape("M-6-21l7 15-4-2-3 5-3-5-3.5 2z", PAPER),
  ],
  // A wheel
  () => [
    disc(0, 0, 21, WOOD),
    disc(0, 0, 16, "#fbeed0"),
    around(8, () => shape("M-1.3 0v-16h2.6V0z", RED)),
    disc(0, 0, 5, GOLD),
  ],
  // A key
  () =>
    h(
      "g",
      { transform: "rotate(35)" },
      shape("M-2.5-6h5v17H11v4H7v4h4v4H-2.5z", GOLD),
      disc(0, -14, 10, GOLD),
      disc(0, -14, 4.5, RED),
    ),
  // A bell
  () => [
    disc(0, 17, 4.5, WOOD),
    disc(0, -19, 4, RED),
    shape("M-19 15C-7 5-17-18 0-18S7 5 19 15z", GOLD),
    line("M-13 8h26M-10.5-8h21"),
  ],
  // An hourglass
  () => [
    shape("M-12-19h24C12-6 2-4 2 0s10 6 10 19h-24C-12 6-2 4-2 0s-10-6-10-19z", PAPER),
    shape("M-8-10H8L0-1zM-10 19L0 9l10 10z", GOLD),
    shape("M-16-23h32v4h-32zM-16 19h32v4h-32z", WOOD),
  ],
  // A jar
  () => [
    line("M-6-15C-22-20-20-3-12-2M6-15C22-20 20-3 12-2", INK, 2.2),
    shape("M-9-22H9l-4 9C20-6 15 10 4 18l4 5H-8l4-5C-15 10-20-6-5-13z", "#d9662b"),
    shape("M-14-2h28l-1.5 7h-25z", INK),
    line("M-11 3l3-3 3 3 3-3 3 3 3-3 3 3 3-3", GOLD),
  ],
  // A fire
  () => [
    shape("M-17 18l33 6 1-4-33-6zM17 18l-33 6-1-4 33-6z", WOOD),
    shape("M0-24C3-12 15-8 15 4a15 13 0 01-30 0c0-5 2-9 5-12l3 5c3-7 1-14 7-21z", RED),
    shape("M1-5c2 6 7 8 7 14a8 7 0 01-16 0C-8 4-1 2 1-5z", GOLD),
  ],
  // A tower
  () => [
    line("M0-12v-13"),
    shape("M0-25l11 3-11 4z", RED),
    shape("M-11 23V-2l-3-3v-9h6v4h5v-4h6v4h5v-4h6v9l-3 3v25z", "#e3dccb"),
    shape("M-4 23v-8a4 4 0 018 0v8zM-1.5 0h3v6h-3z", INK),
  ],
  // A star
  () => [
    h(
      "g",
      { transform: "rotate(45)" },
      around(4, () => shape("M-4 0l4-16 4 16z", PAPER)),
    ),
    around(4, () => shape("M0 0l-5-5 5-19 5 19z", GOLD)),
  ],
  // The moon
  () => [shape("M6-21A21 21 0 1020 9 17 17 0 016-21z", "#f7ecc0"), pip("T", 14, -8, 10, GOLD)],
  // The sun
  () => [
    around(12, (index) =>
      shape(`M-4-11l4-${index % 2 ? 9 : 13} 4 ${index % 2 ? 9 : 13}z`, index % 2 ? "#f08a3c" : GOLD),
    ),
    disc(0, 0, 12, GOLD),
    line("M-6-3q2-2 4 0M2-3q2-2 4 0M-4 4q4 4 8 0"),
  ],
  // A trumpet
  () =>
    h(
      "g",
      { transform: "rotate(-20)" },
      shape("M-13-3H7v22l-10-5-10 5z", RED),
      shape("M-24-9l4 2H4q12 0 18-9v22Q16-3 4-3h-24l-4 2z", GOLD),
      pip("T", -3, 6, 10, PAPER),
    ),
  // The world
  () => [
    around(18, () => shape("M0-19q3-7 9-4-3 6-9 4z", GOLD)),
    disc(0, 0, 17, "#7fc0e8"),
    shape("M-12-11q7-4 10 0t-4 7 3 7-3 11q-4-5-3-10t-7-6zM5-15q9 3 11 12-4 1-4 8T6 9 4 0 5-15z", "#5fa56f"),
  ],
];

/** @param {number} value */
export function trump(value) {
  const hour = Math.floor((value - 1) / 3);
  const bout = value === 1 || value === 21;
  return [
    h("rect", { x: 4, y: 4, width: 92, height: 138, rx: 5, fill: bout ? "#8f1d2c" : "#263468" }),
    h("rect", { x: 8, y: 39, width: 84, height: 68, rx: 3, fill: SKIES[hour] }),
    shape("M8 94q20-12 42-3t42-3v16a3 3 0 01-3 3H11a3 3 0 01-3-3z", HILLS[hour]),
    hour > 4 &&
      [
        [16, 48],
        [84, 52],
        [78, 44],
        [14, 72],
        [86, 74],
      ].map(([x, y]) => pip("T", x, y, 4, PAPER)),
    h("rect", { x: 8, y: 39, width: 84, height: 68, rx: 3, fill: "none", stroke: GOLD, "stroke-width": 1.2 }),
    outlined("translate(50 73) scale(1.17)", EMBLEMS[value - 1]()),
    bothEnds([
      lettering(String(value), value > 9 ? 22 : 18, 33, 33, PAPER, value > 9 ? 30 : undefined),
      line("M44 22h14M78 22h12", GOLD),
      bout ? pip("T", 68, 22, 16, GOLD) : disc(68, 22, 3.5, GOLD),
    ]),
  ];
}
