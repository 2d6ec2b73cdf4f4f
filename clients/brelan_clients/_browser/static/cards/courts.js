// The figures. Each is a bust that ends on the card's middle line, where its mirror image begins.

import { h } from "../page/dom.js";
import {
  BLUE,
  GOLD,
  GREEN,
  INK,
  PAPER,
  RED,
  SKIN,
  bothEnds,
  disc,
  line,
  outlined,
  pip,
  shape,
} from "./ink.js";

/** @typedef {{coat: string, trim: string, hair: string, wash: string}} Livery */

/** @type {Record<string, Livery>} */
const LIVERIES = {
  S: { coat: BLUE, trim: RED, hair: "#d9dde6", wash: "#e4ebf6" },
  H: { coat: RED, trim: BLUE, hair: "#e9bd5a", wash: "#fbe6df" },
  D: { coat: "#d9662b", trim: BLUE, hair: "#8a4f2a", wash: "#fcefd2" },
  C: { coat: GREEN, trim: RED, hair: "#4a3a36", wash: "#e3f0e2" },
};
const SHOULDERS = "M25 73c0-12 6-17 18-20h18c12 3 18 8 18 20z";

const face = () => [
  shape("M48 47h8v8l-4 3-4-3z", SKIN),
  shape("M42.5 30h19v9c0 7-4.5 11.5-9.5 11.5S42.5 46 42.5 39z", SKIN),
  line("M45.5 34.8q2-1.3 4 0M54.5 34.8q2-1.3 4 0M52.3 37.5l-1.3 4.5h2", INK, 0.7),
  disc(47.6, 37.4, 0.7, INK),
  disc(56.4, 37.4, 0.7, INK),
];

/** @type {Record<string, (livery: Livery) => import("../page/dom.js").Content>} */
const FIGURES = {
  K: ({ coat, trim, hair }) => [
    shape("M41 28c-4 8-1 14-4 19 2 5 7 4 9 2h12c2 2 7 3 9-2-3-5 0-11-4-19z", hair),
    shape(SHOULDERS, coat),
    shape("M45 55h14v18H45z", trim),
    shape("M43 52l-7 3 5 18h7zM61 52l7 3-5 18h-7z", PAPER),
    line("M41 58v2M43 64v2M44 69.5v1.5M63 58v2M61 64v2M60 69.5v1.5", INK, 1.3),
    face(),
    shape("M42.5 40c2 4 5 4 9.5 3.3 4.5.7 7.5.7 9.5-3.3 1 9-3 17-9.5 21-6.5-4-10.5-12-9.5-21z", hair),
    line("M47 47q3 0 5-2 2 2 5 2M50.5 48.5h3M49 52l1 3M55 52l-1 3", INK, 0.7),
    shape("M41 30l-3-15 7.5 7L52 11l6.5 11 7.5-7-3 15z", GOLD),
    shape("M40.5 27h23v4h-23z", trim),
    [disc(38, 14, 1.6, PAPER), disc(52, 10.5, 1.8, PAPER), disc(66, 14, 1.6, PAPER)],
    shape("M78.5 62V27l2.5-6 2.5 6v35z", "#e8edf3"),
    shape("M75 60h12v3H75zM79.7 63h2.6v10h-2.6z", GOLD),
    disc(80.5, 68, 3, SKIN),
  ],
  Q: ({ coat, trim, hair }) => [
    shape("M52 22c-11 0-14 9-13.5 17S34 50 35 58h34c1-8-4-11-3.5-19S63 22 52 22z", hair),
    shape(SHOULDERS, coat),
    shape("M41 54l7-2h8l7 2c-1 7-6 10-11 10s-10-3-11-10z", SKIN),
    shape("M41 54c1 7 6 10 11 10s10-3 11-10l4 1.3C65 65 59 69 52 69s-13-4-15-13.7z", GOLD),
    shape("M47 69h10l-1 4h-8z", trim),
    face(),
    line("M46 55q6 7 12 0", trim, 1.3),
    shape("M41.5 38c-1-9 4-12 10.5-12s11.5 3 10.5 12c-2-4-8-5-10.5-9-2.5 4-8.5 5-10.5 9z", hair),
    h("path", { d: "M49.3 45.3q1.5-1.3 2.7-.5 1.2-.8 2.7.5-2.7 2.7-5.4 0z", fill: RED, stroke: "none" }),
    shape("M43 26l-3-9 6.5 3.5L52 13l5.5 7.5L64 17l-3 9q-9-3-18 0z", GOLD),
    disc(52, 21, 1.5, trim),
    line("M79 70q3-14 1-28", GREEN, 1.5),
    shape("M81 57q1-7 7-8 0 7-7 8z", GREEN),
    [0, 72, 144, 216, 288].map((turn) =>
      h("circle", { cx: 80, cy: 34, r: 3.1, fill: RED, transform: `rotate(${turn} 80 38)` }),
    ),
    disc(80, 38, 2.2, GOLD),
    disc(79, 68, 3, SKIN),
  ],
  J: ({ coat, trim, hair }) => [
    line("M81 73V26", "#7a5230", 2),
    shape("M81 12l3 9-3 5-3-5zM82 28l7-3q2 6 0 12l-7-3z", "#e8edf3"),
    shape("M41 28c-3 7-3 14-2 19q13 4 26 0c1-5 1-12-2-19z", hair),
    shape(SHOULDERS, coat),
    shape("M52 55l9-2c2 6 3 12 3 20H52z", trim),
    line("M32 62l-1 11M37 58l-1 15M69 58l1 15", GOLD, 1.5),
    face(),
    shape("M43 52l9 4 9-4 2 5-7 4-4-5-4 5-7-4z", PAPER),
    [disc(52, 64, 1.2, GOLD), disc(52, 69, 1.2, GOLD)],
    line("M49.5 45.3q2.5 1.6 5 0", RED, 1),
    shape("M56 22c2-9 9-13 18-12-2 8-8 13-18 12z", PAPER),
    line("M58 21l12-8", INK, 0.5),
    shape("M37 27c0-6 9-9 17-8s14 4 13 9l-4 3H41z", coat),
    shape("M41 28h22v3.5H41z", GOLD),
    disc(80.5, 66, 3, SKIN),
  ],
  C: ({ coat, trim, hair }) => [
    h(
      "g",
      { transform: "translate(-7 0)" },
      shape("M52 20c0-8 6-12 16-9-2 2-2 4-1 6-6-2-10 0-11 5z", trim),
      shape("M41 30c-2 7-2 12-1 17h24c1-5 1-10-1-17z", hair),
      shape("M28 73c0-12 4-17 15-20h18c12 3 18 8 18 20z", coat),
      shape("M37 55l5-2 17 20h-8z", GOLD),
      face(),
      line("M47 44.5q3 1 5-1 2 2 5 1M50.5 46.8h3", INK, 1),
      shape("M40 33c0-9 5-14 12-14s12 5 12 14q-12-4-24 0z", "#cfd7e2"),
      line("M52 19v12", INK, 0.7),
    ),
    shape("M67 35c-9 5-14 20-13 38h8z", INK),
    shape("M58 73c0-16 2-28 9-35l1-8 5 6c5 1 8 6 10 11l7 12c1 4-5 7-8 4l-8-7c0 6 3 12 5 17z", PAPER),
    line("M71 40l3 16M81 60l6-6M82 60c-7 9-18 9-30 6", trim, 1.3),
    [disc(77.5, 45, 0.9, INK), disc(87, 60, 0.4, INK), disc(52, 66, 3, SKIN)],
  ],
};

/** @param {string} rank @param {string} suit */
export function court(rank, suit) {
  const livery = LIVERIES[suit];
  return [
    h("path", { d: "M31 6h59a4 4 0 014 4v77H69v53H10a4 4 0 01-4-4V59h25z", fill: livery.wash }),
    bothEnds(outlined("translate(1 0)", FIGURES[rank](livery))),
    outlined("", shape("M21 70.5h58a2.5 2.5 0 010 5H21a2.5 2.5 0 010-5z", GOLD)),
    [30, 40, 50, 60, 70].map((x) => pip("D", x, 73, 3.6, livery.trim)),
  ];
}

export function jester() {
  return outlined("translate(-18 20) scale(1.35)", [
    shape("M44 50l-12 14 11-2 1 12 8-9 8 9 1-12 11 2-12-14z", RED),
    shape("M52 52v13l8 9 1-12 11 2-12-14z", BLUE),
    face(),
    line("M47.5 44.3q4.5 4.4 9 0", RED, 1.2),
    shape("M46 29c-1-10 2-17 9-22-1 8 4 13 3 22z", GOLD),
    shape("M52 31c-3-14-17-16-20-1 4-4 8-3 10 2z", RED),
    shape("M52 31c3-14 17-16 20-1-4-4-8-3-10 2z", BLUE),
    shape("M41.5 29.5h21v3h-21z", PAPER),
    [
      [32, 32],
      [72, 32],
      [55.5, 6],
      [32, 65],
      [44, 75],
      [60, 75],
      [72, 65],
    ].map(([x, y]) => disc(x, y, 2, GOLD)),
  ]);
}

export function mandolin() {
  return outlined("rotate(24 50 73)", [
    shape("M47 34h6v42h-6z", "#7a5230"),
    line("M42 25h16M42 30h16", INK, 1.8),
    shape("M45 20h10l-1 15h-8z", RED),
    shape("M50 62c6 10 21 19 21 34a21 20 0 01-42 0c0-15 15-24 21-34z", GOLD),
    line("M50 68c6 8 17.5 16 17.5 28a17.5 16.5 0 01-35 0c0-12 11.5-20 17.5-28z", RED),
    disc(50, 89, 6.5, INK),
    shape("M42 103h16v3H42z", "#7a5230"),
    line("M48.3 33v71M50 33v71M51.7 33v71", PAPER, 0.5),
  ]);
}
