// The seats around the cloth, as seen from one's own, and what is said at them.

import { h, redraw } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { cardCount, number, t } from "../page/language.js";
import { pieceColour } from "../plain/board.js";
import { conventions } from "../plain/conventions.js";

/** @import {Viewpoint} from "../server/viewpoint.js" */
/** @import {Content} from "../page/dom.js" */
/** @typedef {{bottom: number[], left: number[], top: number[], right: number[]}} Sides */

const BUBBLES_PER_SEAT = 2;

/** Who sits on which side, each side from left to right or from top to bottom. @param {Viewpoint} visit @param {boolean} anticlockwise @returns {Sides} */
export function sidesOf(visit, anticlockwise) {
  const { seats } = visit;
  const own = Math.max(0, seats.indexOf(visit.seat ?? -1));
  const others = [...seats.slice(own + 1), ...seats.slice(0, own)];
  if (anticlockwise) others.reverse();
  // A board needs the whole width.
  const flank =
    others.length < (conventions(visit).board ? 6 : 3)
      ? 0
      : others.length < 7
        ? 1
        : others.length < 10
          ? 2
          : 3;
  return {
    bottom: seats.slice(own, own + 1),
    left: others.slice(0, flank).reverse(),
    top: others.slice(flank, others.length - flank),
    right: others.slice(others.length - flank),
  };
}

/** The seats clockwise, from the near edge. @param {Sides} sides */
export const around = ({ bottom, left, top, right }) => [...bottom, ...left.toReversed(), ...top, ...right];

/** @param {Sides} sides @param {number} seat */
export function bearing(sides, seat) {
  const [side, seats] = Object.entries(sides).find(([, seats]) => seats.includes(seat)) ?? ["bottom", [seat]];
  const along = (2 * seats.indexOf(seat) + 1) / seats.length - 1;
  return side === "top" || side === "bottom"
    ? { x: along, y: side === "top" ? -1 : 1 }
    : { x: side === "left" ? -1 : 1, y: along };
}

/** @param {number} team */
export const teamHue = (team) => (team * 157 + 212) % 360;

/** @param {Viewpoint} visit @param {number} seat @param {Content} [extra] */
export function avatar(visit, seat, extra) {
  const { name, bot, host } = visit.view.players[seat];
  const team = conventions(visit).teams?.findIndex((seats) => seats.includes(seat)) ?? -1;
  const style = { "--hue": team < 0 ? (seat * 137 + 25) % 360 : teamHue(team) };
  return h(
    "span.avatar",
    { style, "aria-hidden": true, "data-colour": pieceColour(visit, seat) },
    bot ? icon("bot") : [...name][0]?.toUpperCase(),
    host && !visit.alone && h("span.crown", { title: t("Host", "Hôte") }, icon("host")),
    extra,
  );
}

/** What is amiss with a player, in a word. @param {import("../server/messages.js").Player} player */
function absence({ away, connected, muted }) {
  if (away) return t("away", "absent");
  if (!connected) return t("offline", "hors ligne");
  return muted ? t("muted", "muet") : "";
}

/** @param {import("../server/messages.js").Player} player */
export function hostRole({ host, acting }) {
  if (acting) return t("acting host", "hôte par intérim");
  return host ? t("host", "hôte") : "";
}

/** For a seat that was lent. @param {import("../server/messages.js").Player} player */
function sittingIn({ name, for: owner }) {
  if (owner === name) return t("by the host’s link", "par le lien de l’hôte");
  return owner ? t("for {owner}", "pour {owner}", { owner }) : "";
}

/** All that there is to say of a player, beside their name. @param {Viewpoint} visit @param {number} seat */
export function standing(visit, seat) {
  const player = visit.view.players[seat];
  const words = [seat === visit.seat && t("you", "vous"), hostRole(player), sittingIn(player), absence(player)];
  return words.filter(Boolean).join(" · ");
}

export class Bubbles {
  /** @type {{key: number, seat: number, words: string, tone: string}[]} */
  #shown = [];
  #count = 0;

  /** @param {number} seat @param {string} words */
  add(seat, words, tone = "speech") {
    // French puts a space before some marks, and a line must not break there.
    const bubble = { key: this.#count++, seat, words: words.replace(/ (?=[!?:;»])/g, "\u00a0"), tone };
    const crowded = this.#shown.filter((other) => other.seat === seat).at(-BUBBLES_PER_SEAT);
    this.#shown = [...this.#shown.filter((other) => other !== crowded), bubble];
    const burst = () => {
      this.#shown = this.#shown.filter((other) => other !== bubble);
      redraw();
    };
    setTimeout(burst, (tone === "aside" ? 1800 : 3200) + Math.min(4000, 45 * words.length));
    redraw();
  }

  /** The log reads the same words to a screen reader. @param {number} seat @param {number[]} row the seats that share its room */
  at(seat, row) {
    const latest = this.#shown.findLast((bubble) => row.includes(bubble.seat));
    const own = this.#shown.filter((bubble) => bubble.seat === seat);
    const drawn = own.map(({ key, words, tone }) =>
      h("p.bubble", { key, class: { [tone]: true, older: key !== latest?.key } }, h("span", null, words)),
    );
    return h("div.bubbles", { "aria-hidden": true }, drawn);
  }
}

/**
 * @param {Viewpoint} visit
 * @param {{sides: Sides, bubbles: Bubbles, badges: (seat: number) => Content, clock: number | null, centre: Content, caption: Content, corners: Content}} scene
 *   `clock` changes with each new turn, and is null if no clock is shown
 */
export function cloth(visit, { sides, bubbles, badges, clock, centre, caption, corners }) {
  const { players, turn, counts, scores, options, paused, typing = [] } = visit.view;
  const { teams, board } = conventions(visit);
  const ownTeam = teams?.find((seats) => seats.includes(visit.seat ?? -1));
  /** @param {number} seat */
  const chair = (seat) => {
    const [player, count, score] = [players[seat], counts?.[seat], scores?.[seat]];
    const toAct = turn.includes(seat);
    const ring =
      toAct &&
      clock !== null &&
      h(
        "svg.clock",
        { key: clock, viewBox: "0 0 40 40", style: { "--seconds": `${options.turn_seconds}s` } },
        h("circle", { cx: 20, cy: 20, r: 18.5, pathLength: 1 }),
      );
    const { x } = bearing(sides, seat);
    return h(
      "div.seat",
      {
        key: seat,
        role: "group",
        "aria-label": player.name,
        class: { "to-act": toAct, absent: !player.connected, west: x < -0.3, east: x > 0.3 },
      },
      h(
        "div.plate",
        { "data-spot": `seat-${seat}` },
        avatar(visit, seat, ring),
        h(
          "div.plate-words",
          null,
          h("bdi.name", { title: player.name }, player.name),
          h(
            "span.figures",
            null,
            typeof count === "number" &&
              h(
                "span.count",
                { role: "img", "aria-label": cardCount(count), title: cardCount(count) },
                count,
              ),
            typeof score === "number" &&
              h(
          "span.score",
          { role: "img", "aria-label": t("Score {score}", "Score {score}", { score }), title: t("Score", "Score") },
          number(score),
        ),
          ),
        ),
        typing.includes(seat) &&
          h("span.typing", { role: "img", "aria-label": t("typing", "écrit") }, h("i"), h("i"), h("i")),
        player.host && h("span.unseen", null, hostRole(player)),
        toAct && h("span.unseen", null, t("to play", "doit jouer")),
        seat !== visit.seat && ownTeam?.includes(seat) && h("span.unseen", null, t("partner", "partenaire")),
      ),
      h("div.badges", null, [sittingIn(player), absence(player)].map((words) => words && h("span.badge.quiet", null, words)), badges(seat)),
      bubbles.at(seat, sides.top.includes(seat) ? sides.top : [seat]),
    );
  };
  return h(
    "section.stage",
    {
      "aria-label": t("Table", "Table"),
      class: { paused, crowded: visit.seats.length > (board ? 4 : 5), "has-board": board },
    },
    h("div.felt"),
    Object.entries(sides).map(([side, seats]) => h(`div.side-${side}`, null, seats.map(chair))),
    h("div.centre", { "data-spot": "centre" }, centre),
    caption && h("div.caption", null, caption),
    corners,
    paused && h("p.paused-sign", null, t("Paused", "En pause")),
  );
}
