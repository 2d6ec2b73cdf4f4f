// The table of a game that has no renderer, made from its view alone. Its pieces are in ../plain.

import { card, suitSign } from "../cards/card.js";
import { isCard, isSuit, sorted, split, suitName } from "../cards/names.js";
import { h } from "../page/dom.js";
import { listed, t } from "../page/language.js";
import { toast } from "../page/notices.js";
import { cells, columnNames, namedCells } from "../plain/board.js";
import { conventions, laysOut, ownPiles, worded } from "../plain/conventions.js";
import { facts, seatFacts } from "../plain/facts.js";
import { melds, piles, rows } from "../plain/places.js";
import { laidTrick } from "../plain/trick.js";
import { reckoning, scoreSheet, standings } from "./scores.js";

/** @import {Viewpoint} from "../server/viewpoint.js" */
/** @import {Content} from "../page/dom.js" */
/** @import {Conventions} from "../plain/conventions.js" */
/** @import {HandState} from "./hand.js" */
/** @import {Reach} from "../moves/fitting.js" */
/** @import {Taps} from "./offers.js" */

/** Rather than shrink the cards any further, the line of news gives up its room. */
const TIGHT_SCALE = 0.85;
const TWO_LINES_PIXELS = 80;
const CORNER_LETTERS = 20;
const SMALLEST_SCALE = 0.5;
/** @type {Taps} */
export const NO_TAPS = { live: new Set(), next: new Set(), chosen: [], tap: () => {}, toggle: () => {} };

/** What can be tapped on the cloth that `centre` draws. @param {Viewpoint} visit @returns {Omit<Reach, "hand">} */
export function reach(visit) {
  const { rows = {}, stocks = {}, melds = [], board } = conventions(visit);
  return {
    row: Object.values(rows).flat(),
    pile: [...Object.keys(stocks), ...ownPiles(visit).map(([name]) => name)],
    stock: Object.keys(stocks)[0],
    meld: [...melds.keys()],
    cell: board && namedCells(board).map(({ name }) => name),
    column: board && columnNames(board),
  };
}

/** The hand in the order shown, with its trumps, as it is while no offer takes a card. @param {Viewpoint} visit @returns {HandState & {cards: string[]}} */
export function hand(visit) {
  const { in_order, trick, prompt, trumps = "" } = conventions(visit);
  const held = visit.view.hand ?? [];
  const suit = isSuit(trumps) ? trumps : split(trumps).suit;
  const toMove = laysOut(visit) && Boolean(visit.view.actions?.length);
  const why = prompt
    ? worded(visit, prompt)
    : t("No card can be played now.", "Aucune carte n’est jouable pour l’instant.");
  return {
    marksNew: laysOut(visit),
    stuck: toMove && Boolean(trick?.plays.length),
    refuse: () => toMove && toast(why),
    cards: in_order ? held : sorted(held),
    trumps: held.filter((code) => suit && split(code).suit === suit),
  };
}

/** @param {Viewpoint} visit @param {number} seat */
export function badges(visit, seat) {
  const { dealer, notes, roles } = conventions(visit);
  /** @param {string} selector @param {null | string | string[]} [words] */
  const drawn = (selector, words) =>
    [words ?? []].flat().map((text) => text && h(selector, null, worded(visit, text)));
  return [
    drawn("span.badge.bright", roles?.[seat]),
    dealer === seat && h("span.badge", null, visit.label("dealer")),
    drawn("span.badge", notes?.[seat]),
    seatFacts(visit, seat),
  ];
}

/** @param {Viewpoint} visit */
const summary = ({ view }) => [view.summary ?? []].flat().map((line) => h("p.summary", null, String(line)));

/** @param {Viewpoint} visit */
const summaryInCorner = (visit) =>
  laysOut(visit) && String(visit.view.summary ?? "").length <= CORNER_LETTERS;

/** What is kept in sight on either side of one's own seat. @param {Viewpoint} visit @param {Content} reminder */
export function corners(visit, reminder) {
  const { trumps } = conventions(visit);
  const sign = () => {
    if (!trumps) return null;
    if (isSuit(trumps))
      return h("b.token", { role: "img", "aria-label": suitName(trumps) }, suitSign(trumps));
    return isCard(trumps) ? card(trumps) : h("b", null, worded(visit, trumps));
  };
  return [
    h(
      "div.corner.near-left",
      null,
      summaryInCorner(visit) && summary(visit),
      trumps && h("div.trumps", null, sign(), h("span", null, visit.label("trumps"))),
    ),
    h("div.corner.near-right", null, reminder),
  ];
}

/** The contents of each table when it was last fitted. @type {WeakMap<HTMLElement, string>} */
const fitted = new WeakMap();

/** Shrink the cards until all fit on the cloth; failing that, let it scroll. @param {HTMLElement} table */
function fit(table) {
  const room = /** @type {HTMLElement} */ (table.parentElement);
  const state = `${innerWidth} ${innerHeight} ${room.clientHeight} ${table.querySelectorAll("*").length}`;
  if (fitted.get(table) === state) return;
  fitted.set(table, state);
  table.style.overflow = table.style.maxHeight = "";
  for (let scale = 1; scale >= SMALLEST_SCALE; scale *= 0.9) {
    table.style.setProperty("--scale", String(scale));
    table.toggleAttribute("data-tight", scale < TIGHT_SCALE);
    if (table.offsetHeight <= room.clientHeight) return;
  }
  table.style.overflow = "auto";
  table.style.maxHeight = "100%";
}

/** The cloth of a finished game is there to show the last move. The sum is on the next screen. @param {Viewpoint} visit @returns {Conventions} */
function onCloth(visit) {
  const all = conventions(visit);
  if (visit.view.phase !== "finished") return all;
  return { ...all, reckoning: undefined, trick: all.trick?.plays.length ? all.trick : all.last_trick };
}

/**
 * @param {Viewpoint} visit
 * @param {{news: string, taps: Taps, around: number[]}} scene `news` is what has just happened to no seat in
 *   particular, and `around` the seats, clockwise from the near edge
 */
export function centre(visit, { news, taps, around }) {
  const { trick, board, reckoning: sum } = onCloth(visit);
  const places = [piles(visit, taps), ...rows(visit, taps), ...melds(visit, taps)].filter(Boolean);
  // An empty trick keeps its room only on an empty cloth.
  const showsTrick = trick && !sum && (trick.plays.length > 0 || places.length === 0);
  const shown = [
    showsTrick && laidTrick(visit, trick, around),
    board && cells(visit, board, taps),
    sum ? melds(visit, taps) : places,
    sum && h("div.reckoning-sheet", null, reckoning(visit, sum)),
    !sum && facts(visit),
    !summaryInCorner(visit) && summary(visit),
    !sum && h("p.news", { "aria-hidden": true }, news),
  ];
  return h("div.plain-table", { class: { "laid-out": laysOut(visit) }, updated: fit }, shown);
}

/** @param {Viewpoint} visit @param {Conventions["reckoning"]} sum */
const lastDeal = (visit, sum) =>
  sum &&
  sum.rows.length > 1 && [h("h3", null, t("The last deal", "La dernière donne")), reckoning(visit, sum)];

/** For the Scores tab. @param {Viewpoint} visit @param {Conventions["reckoning"]} sum of the last deal */
export const scores = (visit, sum) => [standings(visit), scoreSheet(visit), lastDeal(visit, sum)];

/** For the last screen, under the standings. @param {Viewpoint} visit @param {Conventions["reckoning"]} sum of the last deal */
export function ending(visit, sum) {
  const { board } = conventions(visit);
  const position = board && h("div.last-position", null, cells(visit, board, NO_TAPS));
  return [position, scoreSheet(visit), lastDeal(visit, sum)];
}

/** @param {Viewpoint} visit @param {string} advice what a move that is half made lacks */
export function status(visit, advice) {
  const { turn, phase } = visit.view;
  const { prompt, reckoning: sum } = conventions(visit);
  if (sum && !prompt && turn.length === 0) return t("The next deal is coming", "La donne suivante arrive");
  if (advice || prompt) return advice || worded(visit, prompt ?? "");
  const stage = phase === "playing" ? "" : `${visit.label(phase)} · `;
  if (visit.seat !== null && turn.includes(visit.seat)) return stage + t("Your turn", "À vous");
  const names = listed(turn.map((seat) => visit.name(seat)));
  return turn.length > 0 ? stage + t("Waiting for {names}", "On attend {names}", { names }) : visit.label(phase);
}

/** Keep the room that two lines of controls once took, so that the cloth does not jump at each turn. @param {Viewpoint} visit @param {HTMLElement} prompt */
export function steady(visit, prompt) {
  if (laysOut(visit)) prompt.style.minHeight = `${Math.min(TWO_LINES_PIXELS, prompt.offsetHeight)}px`;
}

/** The game's own account of its rules. @param {Viewpoint} visit */
export function help({ game }) {
  const paragraphs = game?.how_to_play?.length ? game.how_to_play : game?.blurb ? [game.blurb] : [];
  return paragraphs.length > 0 ? paragraphs.map((words) => h("p", null, words)) : undefined;
}
