// Mao in the browser. Nothing here depends on which rules are in force: every card can be played at any time,
// and the only phrases on offer are those that this table has heard.

import { deal, h, t, useStyles } from "/brelan.js";
import { Centre } from "./centre.js";
import { Deeds } from "./deeds.js";
import { Invention } from "./invention.js";
import { reveal } from "./reveal.js";
import { Speech } from "./speech.js";

/** @import {Cover, Parts, Table, TableEvent} from "/brelan.js" */

useStyles(new URL("mao.css", import.meta.url));
useStyles(new URL("builder.css", import.meta.url));

/** The events that tell how play stands, for someone who has to work out whose turn it is. */
const MOVES = ["deal", "played", "drew", "returned", "timed_out", "out", "came_back", "deal_over"];

/** @returns {Cover} */
export function cover() {
  const blurb = t(
    "There are rules. You will not be told them.",
    "Il y a des règles. On ne vous les dira pas.",
  );
  return { cards: ["?", "QH", "?"], blurb };
}

/** @param {Table} table @param {number} seat */
function badges(table, seat) {
  const { out = [], resting = [], point_of_order: caller } = table.view;
  return [
    out.includes(seat) && h("span.badge.bright", null, t("Out", "Sorti")),
    resting.includes(seat) && h("span.badge.quiet", null, t("dozing", "assoupi")),
    caller === seat && h("span.badge.bright", null, t("Point of order", "Point d’ordre")),
  ];
}

/** @param {Table} table */
function status(table) {
  const { phase, turn } = table.view;
  if (phase === "between_deals") return t("Between deals", "Entre deux donnes");
  if (phase !== "playing") return t("Play has stopped", "Le jeu est arrêté");
  if (turn.length === 0) {
    const last = table.events.findLast(({ kind }) => MOVES.includes(kind));
    return last?.kind === "deal"
      ? t(`${table.name(last.first)} begins.`, `${table.name(last.first)} commence.`)
      : (last?.text ?? "");
  }
  return turn[0] === table.seat
    ? t("Your turn", "À vous de jouer")
    : t(`${table.name(turn[0])} to play`, `À ${table.name(turn[0])} de jouer`);
}

/** @param {Table} table @param {TableEvent} event */
function show(table, event) {
  const { kind, seat } = event;
  /** One's own cards fly to the hand by themselves. @param {number} count */
  const take = (count) => seat !== table.seat && deal("stock", `seat-${seat}`, count);
  if (kind === "said") table.bubble(seat, event.words);
  if (kind === "did") table.bubble(seat, `✱ ${event.gesture}`, "aside");
  if (kind === "drew" || kind === "took") take(event.count);
  if (kind === "accused")
    table.bubble(
      seat,
      `${table.name(event.accused)}${t(":", " :")} ${table.label(event.reason)}${t("!", " !")}`,
    );
  if (kind === "penalty") {
    table.bubble(seat, event.cards ? `${event.call}\u00a0+${event.cards}` : event.call, "alarm");
    take(event.cards);
  }
  if (["too_soon", "too_late"].includes(kind) && table.seat !== null)
    table.bubble(table.seat, event.text, "aside");
}

function help() {
  const lines = [
    t(
      "The rules are not told. Watch, try, and learn from the penalties.",
      "Les règles ne se disent pas. Observez, essayez, et apprenez de vos pénalités.",
    ),
    t(
      "Choose a card to play it, or the stock to draw. What is in the speech line is said with that move; Say says it by itself.",
      "Choisissez une carte pour la jouer, ou la pioche pour piocher. Ce qui est dans la ligne de parole est dit avec ce coup ; Dire le dit seul.",
    ),
    t(
      "Ranks, suits and the phrases heard at this table go into the line with one tap. The chat is speech too.",
      "Valeurs, couleurs et phrases entendues à cette table vont dans la ligne d’un seul geste. La discussion compte aussi comme parole.",
    ),
  ];
  return lines.map((line) => h("p", null, line));
}

/** @param {Table} table @returns {Parts} */
export default function mao(table) {
  const speech = new Speech(table);
  const deeds = new Deeds(table, speech);
  const invention = new Invention(table);
  const centre = new Centre(table, speech);
  return {
    // A clock that stood still would tell that a duty is open.
    hideClock: true,
    centre: () => centre.draw(deeds.vote() ?? invention.invitation()),
    badges: (seat) => badges(table, seat),
    status: () => status(table),
    controls: () => table.offer("say") && speech.draw(deeds.buttons()),
    hand: () => ({
      playable: table.offer("play")?.card ?? [],
      play: (card) => speech.move({ type: "play", card }),
    }),
    dialogs: () => [deeds.dialog(), invention.dialog(), centre.shownHand()],
    ending: () => reveal(table),
    help: () => [help(), invention.ownRules()],
    event(event) {
      show(table, event);
      centre.notice(event);
      invention.notice(event);
    },
  };
}
