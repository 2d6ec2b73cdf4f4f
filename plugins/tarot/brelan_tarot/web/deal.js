// What is known of the deal in hand: the contract, the call, the sides, the chien and what was declared.
// All of it comes from this viewer's own view, so a secret partner shows on their own screen alone.

import { card, cardName, h, rankLetter, suitSign, t } from "/brelan.js";

/** @import {Content, Table} from "/brelan.js" */

/** @param {Table} table @param {string} name */
export function contractName(table, name) {
  const { contracts, contract, contract_label: label } = table.view;
  if (name === contract) return label;
  return contracts?.find((/** @type {any} */ other) => other.name === name)?.label ?? table.label(name);
}

/** A card as a letter and a sign. @param {string} code */
function cardSign(code) {
  return h(
    "span.tarot-called",
    { role: "img", "aria-label": cardName(code), title: cardName(code) },
    rankLetter(code.slice(0, -1)),
    suitSign(code.slice(-1)),
  );
}

/** Whether this viewer has the called card, while the others do not know where it is. @param {Table} table */
function holdsTheSecret({ view }) {
  const { called, partner, alone, hand = [], aside = [] } = view;
  return partner === undefined && !alone && [...hand, ...aside].includes(called);
}

/** @param {Table} table @param {number} seat */
function sideBadges(table, seat) {
  const { taker, contract, partner, alone } = table.view;
  const secretly = seat === table.seat && holdsTheSecret(table);
  if (seat === taker)
    return [
      h("span.badge.bright", null, contractName(table, contract)),
      alone && h("span.badge.bright", null, t("Alone", "Seul")),
      secretly && h("span.badge.quiet", null, t("Secretly alone", "Seul en secret")),
    ];
  if (seat === partner) return h("span.badge.bright", null, t("Partner", "Appelé"));
  if (secretly) return h("span.badge.quiet", null, t("Secret partner", "Appelé en secret"));
  const sidesKnown = table.seats.length < 5 || partner !== undefined || alone;
  return sidesKnown && h("span.badge.tarot-defence", null, t("Defence", "Défense"));
}

/** @param {Table} table @param {number} seat */
export function badges(table, seat) {
  const { bids, taker, tricks, dealer, phase, declared = [] } = table.view;
  if (taker === undefined) {
    const bid = bids?.[seat];
    if (bid) return h("span.badge", { class: { bright: bid !== "pass" } }, contractName(table, bid));
    return seat === dealer && h("span.badge", null, t("Dealer", "Donneur"));
  }
  // The sum tells the rest, and needs the room.
  if (phase === "score") return sideBadges(table, seat);
  const won = tricks[seat];
  return [
    sideBadges(table, seat),
    declared.map(
      (/** @type {any} */ one) => one.seat === seat && h("span.badge.tarot-declared", null, one.label),
    ),
    won > 0 && h("span.badge", null, won, won > 1 ? t(" tricks", " plis") : t(" trick", " pli")),
  ];
}

/** @param {Table} table */
function call(table) {
  const { called, partner, alone } = table.view;
  const found = alone ? t("plays alone", "joue seul") : t("partner unknown", "appelé inconnu");
  const name = partner !== undefined && table.name(partner);
  return [t("Calls ", "Appel "), cardSign(called), " · ", name ? t("with {name}", "avec {name}", { name }) : found];
}

/** @param {Table} table */
function chien(table) {
  const name = table.name(table.view.taker);
  /** @type {Record<string, string>} */
  const words = {
    taken: t("Chien to {name}", "Chien à {name}", { name }),
    taker: t("Chien unseen, to {name}", "Chien caché, à {name}", { name }),
    defence: t("Chien unseen, to the defence", "Chien caché, à la défense"),
  };
  return words[table.view.chien_to];
}

/** The terms of the deal, a short line each, once it is taken. @param {Table} table @returns {Content} */
export function terms(table) {
  const { taker, contract, multiplier, called } = table.view;
  return [
    h(
      "span",
      null,
      h("b", null, `${contractName(table, contract)} ×${multiplier}`),
      ` · ${table.name(taker)}`,
    ),
    called && h("span", null, call(table)),
    h("span", null, chien(table)),
  ];
}

/** The cards that were shown to all, other than the chien. @param {Table} table @returns {{caption: string, cards: string[]}[]} */
export function shownCards(table) {
  const { piles, declared = [] } = table.view;
  const hands = declared.map((/** @type {any} */ { seat, label, cards }) => ({
    caption: `${label} · ${table.name(seat)}`,
    cards,
  }));
  return [
    { caption: t("Trumps in the discard", "Atouts à l’écart"), cards: piles?.shown ?? [] },
    ...hands,
  ].filter(({ cards }) => cards.length > 0);
}

/** @param {Content} caption @param {string[]} cards @param {{from?: string, to?: string}} [flight] */
export function laidOut(caption, cards, flight) {
  // On a phone, more in a row would hide the second digit of a trump.
  const perRow = Math.ceil(cards.length / Math.ceil(cards.length / 8));
  const drawn = cards.map((code, index) => card(code, { ...flight, key: `${code} ${index}` }));
  const rows = [];
  while (drawn.length > 0) rows.push(h("div.spread", null, drawn.splice(0, perRow)));
  return h("figure.tarot-laid", { style: { "--rows": rows.length } }, rows, h("figcaption", null, caption));
}

/** Card `index` of a trick was played by this seat. @param {Table} table @param {number} leader @param {number} index */
export function playerOf(table, leader, index) {
  return (leader + index) % table.seats.length;
}
