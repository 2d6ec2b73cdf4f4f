// A trick, laid before those who played to it, and the last one, to look back at.

import { card } from "../cards/card.js";
import { dialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";

/** @import {Viewpoint} from "../server/viewpoint.js" */
/** @import {Trick} from "./conventions.js" */

/** By the number of players: how far from the middle each play lies, across and down, in widths of a card. */
const RADII = [
  [0, 0],
  [0, 0],
  [0, 0.79],
  [0.68, 1.04],
  [1.04, 0.79],
  [1.14, 1.1],
  [1.24, 1.3],
];
/** How much of a card shows under the next one of the same play. */
const FAN = 0.32;
const HEIGHT = 1.46;

/** Fans need more room than single cards, and a phone has it in height. @param {number} players @param {number} spread how much wider than a card */
function radii(players, spread) {
  const [across, down] = RADII[players] ?? [players * 0.2, players * 0.23];
  if (spread === 0 || players < 3) return [across, down];
  if (players === 4) return [0.55 + spread / 2, HEIGHT + 0.04];
  return [across + spread / 2, players === 3 ? down : down + 0.3];
}

/** Each seat's latest play, in the order played. @param {Trick} trick */
const latest = ({ plays }) =>
  plays.filter((play) => play === plays.findLast(({ seat }) => seat === play.seat) && play.cards.length > 0);

/** @param {Viewpoint} visit @param {Trick} trick @param {number[]} around the seats, clockwise from the near edge */
export function laidTrick(visit, trick, around) {
  const plays = latest(trick);
  const spread = Math.max(0, ...plays.map(({ cards }) => cards.length - 1)) * FAN;
  const [across, down] = radii(around.length, spread);
  const laid = plays.map(({ seat, cards }) => {
    const angle = (2 * Math.PI * around.indexOf(seat)) / around.length;
    const flight = { from: `seat-${seat}`, to: `seat-${trick.winner ?? seat}` };
    return h(
      "div.laid",
      {
        key: seat,
        role: "group",
        "aria-label": visit.name(seat),
        class: { winning: seat === trick.winner },
        style: { "--x": (-Math.sin(angle) * across).toFixed(2), "--y": (Math.cos(angle) * down).toFixed(2) },
      },
      cards.map((code) => card(code, flight)),
    );
  });
  const style = { "--wide": 2 * across + 1 + spread, "--high": 2 * down + HEIGHT, "--fan": FAN };
  return h("div.trick", { role: "group", "aria-label": t("The trick", "Le pli"), style }, laid);
}

/** @param {Viewpoint} visit @param {Trick} trick @param {() => void} close */
export function lastTrickDialog(visit, { plays, winner }, close) {
  const best = plays.findLast(({ seat }) => seat === winner);
  const figures = plays.map((play) =>
    h(
      "figure",
      null,
      h(
        "div.laid",
        { class: { winning: play === best } },
        play.cards.map((code) => card(code)),
      ),
      h("figcaption", null, visit.name(play.seat)),
    ),
  );
  const name = best && visit.name(best.seat);
  return dialog(
    { title: t("Last trick", "Dernier pli"), close },
    h("div.last-trick", { style: { "--fan": FAN } }, figures),
    name && h("p.faint", null, t("{name} took it.", "{name} l’a remporté.", { name })),
  );
}
