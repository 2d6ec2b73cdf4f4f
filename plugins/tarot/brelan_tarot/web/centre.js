// The middle of the cloth, phase by phase.

import { card, h, t } from "/brelan.js";
import { contractName, laidOut, playerOf, shownCards } from "./deal.js";
import { reckoning } from "./score.js";

/** @import {Table} from "/brelan.js" */

/** Everyone has a turn in the second trick, and so all the time they want to read what the first one showed. */
const TRICKS_ON_SHOW = 2;

/** @param {Table} table @param {string[]} names */
function bids(table, names) {
  /** @type {Record<string, string>} */
  const chiens = {
    taken: t("with the chien", "avec le chien"),
    taker: t("chien unseen, yours", "chien à vous, caché"),
    defence: t("chien to the defence", "chien à la défense"),
  };
  const buttons = names.map((name) => {
    const contract = table.view.contracts.find((/** @type {any} */ other) => other.name === name);
    return h(
      "button",
      { key: name, class: { pass: !contract }, onclick: () => table.act({ type: "bid", contract: name }) },
      h("span", null, contractName(table, name), contract && h("b", null, ` ×${contract.multiplier}`)),
      contract && h("small", null, chiens[contract.chien]),
    );
  });
  return h("div.tarot-bids", { role: "group", "aria-label": t("Your bid", "Votre enchère") }, buttons);
}

/** @param {Table} table @param {string[]} cards */
function call(table, cards) {
  const buttons = cards.map((code) =>
    h(
      "button.card-button",
      { key: code, onclick: () => table.act({ type: "call", card: code }) },
      card(code),
    ),
  );
  return h(
    "div.tarot-call",
    { role: "group", "aria-label": t("Call a card", "Appeler une carte"), class: { many: cards.length > 4 } },
    buttons,
  );
}

/** @param {Table} table */
function trick(table) {
  const { piles, leader, last_trick: last } = table.view;
  const cards = piles?.trick ?? [];
  const winner = cards.length === table.seats.length ? last?.winner : undefined;
  const placed = cards.map((code, index) => {
    const seat = playerOf(table, winner === undefined ? leader : last.leader, index);
    const { x, y } = table.bearing(seat);
    const flight = { from: `seat-${seat}`, to: `seat-${winner ?? leader}` };
    return card(code, { ...flight, class: { winning: seat === winner }, style: { "--x": x, "--y": y } });
  });
  return h(
    "div.tarot-trick",
    { role: "group", "aria-label": t("The trick", "Le pli"), "data-players": table.seats.length },
    placed,
  );
}

/** The trick, under the corners of the cards that were shown. @param {Table} table */
function play(table) {
  const { tricks, piles } = table.view;
  const won = tricks.reduce((/** @type {number} */ sum, /** @type {number} */ count) => sum + count);
  // A full trick is won already, and the cloth must not shift while it is being looked at.
  const gathered = won - Number(piles?.trick?.length === table.seats.length);
  const shown = (gathered < TRICKS_ON_SHOW ? shownCards(table) : []).map(({ caption, cards }) =>
    h(
      "figure.tarot-shown",
      { key: caption },
      h("figcaption", null, caption),
      // These are pictures of cards that lie elsewhere, so none is to fly.
      cards.map((code) => card(code, { "data-card": undefined })),
    ),
  );
  return h("div.tarot-play", null, shown, h("div.tarot-room", null, trick(table)));
}

/** @param {Table} table */
function voidDeal(table) {
  const redeal = table.events.findLast(({ kind }) => kind === "redeal");
  const caption = redeal?.seat === undefined ? redeal?.why : `${redeal.why} · ${table.name(redeal.seat)}`;
  return laidOut(caption, table.view.piles?.shown ?? []);
}

/** @param {Table} table */
function chien(table) {
  const { piles, taker, phase } = table.view;
  const name = table.name(taker);
  const own =
    phase === "discard"
      ? t("The chien is now in your hand", "Le chien est maintenant dans votre main")
      : t("The chien is yours", "Le chien est à vous");
  const caption = taker === table.seat ? own : t("The chien, for {name}", "Le chien, pour {name}", { name });
  return laidOut(caption, piles?.chien ?? [], { from: "centre", to: `seat-${taker}` });
}

/** @param {Table} table */
export function centre(table) {
  const { phase, result, risks } = table.view;
  const bidding = table.offer("bid");
  const calling = table.offer("call");
  if (bidding) return bids(table, bidding.contract);
  if (calling) return call(table, calling.card);
  const advice = t("If in doubt, say no.", "Dans le doute, répondez non.");
  if (risks) return h("p.tarot-risk", { tabindex: 0 }, risks[0].warning, " ", h("b", null, advice));
  if (phase === "bidding")
    return laidOut(t("The chien", "Le chien"), Array(table.seats.length === 5 ? 3 : 6).fill("?"));
  if (phase === "chien" || phase === "discard") return chien(table);
  if (phase === "play") return play(table);
  if (phase === "score") return h("div.tarot-result", { tabindex: 0 }, reckoning(table, result));
  return phase === "redeal" ? voidDeal(table) : null;
}
