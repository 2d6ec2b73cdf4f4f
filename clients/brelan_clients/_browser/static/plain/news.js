// How events show on the cloth: a line in the middle for the table's, and a bubble at a seat for a player's.

import { cardName, isSuit, rankLetter, split } from "../cards/names.js";
import { conventions, laysOut, ownPiles } from "./conventions.js";

/** @import {Table, TableEvent} from "../brelan.js" */
/** @import {Viewpoint} from "../server/viewpoint.js" */

/** @type {Record<string, string>} */
const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };
/** After a sign, this keeps a phone from drawing it as an emoji. */
const AS_TEXT = "\ufe0e";

/** @param {TableEvent} event @returns {string[]} */
const cardsOf = ({ card, cards }) => [card, cards].flat().filter((code) => typeof code === "string");

/** Its sentence, with `7♥` for "7 of hearts": a bubble on a phone is a dozen letters wide. @param {TableEvent} event */
function briefly(event) {
  let { text } = event;
  for (const code of cardsOf(event)) {
    const { rank, suit } = split(code);
    if (isSuit(suit)) text = text.replace(cardName(code), rankLetter(rank) + SIGNS[suit] + AS_TEXT);
  }
  return text;
}

/** Whether the cloth shows what happened, so that words would only cover it. @param {Viewpoint} visit @param {TableEvent} event */
function inSight(visit, event) {
  if (!laysOut(visit)) return Boolean(event.card);
  const { trick, last_trick: last, rows = {}, melds = [], board, notes } = conventions(visit);
  if (event.seat === visit.seat && !event.words) return true;
  if (event.kind === "passed" && notes?.[event.seat]) return true;
  if (board && (event.cell || event.to || event.column !== undefined)) return true;
  const groups = [...(trick?.plays ?? []), ...(last?.plays ?? []), ...melds].map(({ cards }) => cards);
  const shown = [...groups, ...Object.values(rows), ...ownPiles(visit).map(([, cards]) => cards)].flat();
  const cards = cardsOf(event);
  return cards.length > 0 && cards.every((code) => shown.includes(code));
}

/** What a player does shows at their seat. @param {Viewpoint} visit @param {Table} table @param {TableEvent} event */
export function bubble(visit, table, event) {
  const { kind, seat, words } = event;
  if (typeof seat !== "number" || kind === "chat" || inSight(visit, event)) return;
  if (typeof words === "string") table.bubble(seat, words);
  else table.bubble(seat, briefly(event), "aside");
}

/** The line in the middle after these events. @param {Viewpoint} visit @param {TableEvent[]} events @param {string} before */
export function headline(visit, events, before) {
  const deeds = events.filter(({ kind }) => kind !== "chat");
  const hand = visit.view.hand ?? [];
  /** @param {TableEvent} event */
  const onlyTheHand = (event) =>
    cardsOf(event).length > 1 && cardsOf(event).every((code) => hand.includes(code));
  const news = deeds.filter((event) => event.seat === undefined && !onlyTheHand(event)).slice(-2);
  // Among cards that move, old news misleads. With little else to see, it stays until one's own move.
  const stale = deeds.some(({ seat }) => seat === visit.seat || (seat !== undefined && laysOut(visit)));
  return news.length > 0 || stale ? news.map(briefly).join(" ") : before;
}
