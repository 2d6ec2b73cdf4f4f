// The cards that lie on the cloth: stocks, piles, rows and melds.

import { card } from "../cards/card.js";
import { cardName } from "../cards/names.js";
import { copies } from "../moves/choices.js";
import { thing } from "../moves/fitting.js";
import { h } from "../page/dom.js";
import { cardCount, number } from "../page/language.js";
import { conventions, ownPiles, worded } from "./conventions.js";

/** @import {Content} from "../page/dom.js" */
/** @import {Viewpoint} from "../server/viewpoint.js" */
/** @import {Taps} from "../table/offers.js" */

const PILE_SHOWN = 8;

/**
 * The props of a button that stands for something on the cloth. It is a button even while no offer takes it, so
 * that the cards in it stay the same elements, and do not fly in again.
 * @param {Taps} taps @param {string} tapped @param {string} name @param {number} [copy] among its like
 */
export function tappable(taps, tapped, name, copy = 0) {
  const picked = copy < copies(taps.chosen, tapped);
  const live = taps.live.has(tapped);
  return {
    "aria-label": name,
    "aria-disabled": !live,
    "aria-pressed": picked || undefined,
    tabindex: live ? 0 : -1,
    class: { wanted: taps.next.has(tapped) && !picked, picked },
    onclick: () => taps.tap(tapped, picked),
  };
}

/** The seat that last moved this card in sight of all. @param {Viewpoint} visit @param {string} code */
function origin({ sureEvents }, code) {
  const moved = sureEvents.findLast(
    ({ card, cards }) => card === code || (Array.isArray(cards) && cards.includes(code)),
  );
  return typeof moved?.seat === "number" ? `seat-${moved.seat}` : "stock";
}

/** @param {Taps} taps @param {string} name @param {Content} caption @param {string} spoken @param {Content[]} cards */
function pile(taps, name, caption, spoken, cards) {
  return h(
    "figure.pile",
    { key: name },
    h(
      "button.spread.on-cloth",
      { ...tappable(taps, thing("pile", name), spoken), "data-spot": name },
      cards.length > 0 ? cards : h("span.card-place"),
    ),
    h("figcaption", null, caption),
  );
}

/** The stocks, then the face-up piles. @param {Viewpoint} visit @param {Taps} taps */
export function piles(visit, taps) {
  const stocks = Object.entries(conventions(visit).stocks ?? {}).map(([name, count]) => {
    const label = visit.label(name);
    const back = count > 0 ? [card("?", { class: { thick: count > 1 } })] : [];
    return pile(taps, name, [label, " ", h("b", null, number(count))], `${label}, ${cardCount(count)}`, back);
  });
  const faceUp = ownPiles(visit).map(([name, cards]) => {
    const label = visit.label(name);
    const shown = cards.slice(-PILE_SHOWN);
    const drawn = shown.map((code) => card(code, { from: origin(visit, code) }));
    return pile(taps, name, label, [label, ...shown.map(cardName)].join(", "), drawn);
  });
  return stocks.length + faceUp.length > 0 && h("div.piles", null, stocks, faceUp);
}

/** @param {Viewpoint} visit @param {Taps} taps */
export function rows(visit, taps) {
  const all = Object.entries(conventions(visit).rows ?? {});
  // A card that leaves a row goes to whoever has just moved.
  const taker = visit.view.turn.length === 1 ? `seat-${visit.view.turn[0]}` : undefined;
  return all.map(([name, cards]) => {
    const buttons = cards.map((code, index) => {
      const copy = copies(cards.slice(0, index), code);
      return h(
        "button.on-cloth",
        { key: `${code} ${copy}`, ...tappable(taps, thing("row", code), cardName(code), copy) },
        card(code, { from: origin(visit, code), to: taker }),
      );
    });
    return h(
      "figure.card-row",
      { key: name, "aria-label": visit.label(name) },
      h("div", { "data-spot": name }, buttons.length > 0 ? buttons : h("span.card-place")),
      all.length > 1 && h("figcaption", null, visit.label(name)),
    );
  });
}

/** Each owner's melds under their name, with one's own nearest. @param {Viewpoint} visit @param {Taps} taps */
export function melds(visit, taps) {
  const all = conventions(visit).melds ?? [];
  const owners = [...new Set(all.map(({ seat }) => seat ?? -1))];
  owners.sort((a, b) => Number(a === visit.seat) - Number(b === visit.seat));
  return owners.map((owner) => {
    const fans = all.map(({ cards, seat, label }, index) => {
      if ((seat ?? -1) !== owner || cards.length === 0) return null;
      const caption = label && worded(visit, label);
      const spoken = [caption || [], cards.map(cardName)].flat().join(", ");
      return h(
        "figure.meld",
        { key: index },
        h(
          "button.on-cloth",
          tappable(taps, thing("meld", index), spoken),
          cards.map((code) => card(code, { from: `seat-${owner}` })),
        ),
        caption && h("figcaption", null, caption),
      );
    });
    const name = owner >= 0 && visit.name(owner);
    return h(
      "div.melds",
      { key: owner, role: "group", "aria-label": name || visit.label("melds") },
      name && h("bdi.owner", null, name),
      h("div", null, fans),
    );
  });
}
