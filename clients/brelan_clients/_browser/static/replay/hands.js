// Every player's cards at once, each hand as a row of corners.

import { card } from "../cards/card.js";
import { sorted } from "../cards/names.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";
import { conventions } from "../plain/conventions.js";

/** @import {Playback} from "./playback.js" */

/** @param {Playback} playback @param {{seat: number, cards: string[]} | null} advice */
export function allHands(playback, advice) {
  const held = playback.seats.map((seat) => playback.moment?.seats[seat]?.hand);
  if (!held.some(Array.isArray)) return null;
  const rows = playback.seats.map((seat, place) => {
    const hand = Array.isArray(held[place]) ? held[place].map(String) : [];
    const cards = (conventions(playback).in_order ? hand : sorted(hand)).map((code) =>
      card(code, { class: { advised: advice?.seat === seat && advice.cards.includes(code) } }),
    );
    const name = playback.name(seat);
    return h(
      "li",
      { key: seat, "aria-label": name, class: { "to-act": playback.view.turn.includes(seat) } },
      h("bdi", { title: name }, name),
      h("div.spread", null, cards),
    );
  });
  return h("ul.all-hands", { tabindex: 0, "aria-label": t("All hands", "Tous les jeux") }, rows);
}
