// What a player may look up: the rules, the terms of the deal, the last trick and the last deal.

import { card, dialog, h, t } from "/brelan.js";
import { laidOut, playerOf, shownCards, terms } from "./deal.js";
import { help } from "./help.js";
import { reckoning } from "./score.js";

/** @import {Table} from "/brelan.js" */
/** @typedef {"help" | "terms" | "trick" | "result"} Topic */

export class Reminders {
  /** @type {Topic | null} */
  #open = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {Topic} topic @param {string} words */
  #button(topic, words) {
    return h("button.small", { key: topic, onclick: () => (this.#open = topic) }, words);
  }

  /** The corner of the cloth: the rules until somebody takes, and then the terms of the deal. */
  caption() {
    const { deal, options, taker } = this.table.view;
    const of = Math.max(deal, options.deals);
    if (taker === undefined)
      return h(
        "button.tarot-terms",
        { key: "help", onclick: () => (this.#open = "help") },
        h("span", null, t("Deal {deal} of {of}", "Donne {deal} sur {of}", { deal, of })),
        h("b", null, t("New to Tarot? How to play", "Vous débutez ? Comment jouer")),
      );
    return h(
      "button.tarot-terms",
      { key: "terms", onclick: () => (this.#open = "terms") },
      terms(this.table),
    );
  }

  buttons() {
    const { phase, last_trick: last, result } = this.table.view;
    if (phase === "bidding" && result) return this.#button("result", t("Previous deal", "Donne précédente"));
    return phase === "play" && last && this.#button("trick", t("Last trick", "Dernier pli"));
  }

  #lastTrick() {
    const { table } = this;
    const last = table.view.last_trick;
    const cards = last.cards.map((/** @type {string} */ code, /** @type {number} */ index) => {
      const seat = playerOf(table, last.leader, index);
      return h(
        "figure",
        null,
        card(code, { class: { winning: seat === last.winner } }),
        h("figcaption", null, table.name(seat)),
      );
    });
    const winner = table.name(last.winner);
    return [
      h("div.tarot-last", null, cards),
      h("p.faint", null, t("{winner} took it.", "{winner} l’a remporté.", { winner })),
    ];
  }

  #thisDeal() {
    const { table } = this;
    const { aside, declared = [] } = table.view;
    const turned = table.events.findLast(({ kind }) => kind === "chien" || kind === "new_deal")?.cards;
    return [
      h("p.tarot-terms", null, terms(table)),
      declared.map(
        (/** @type {any} */ { seat, label, cards }) =>
          cards.length === 0 && h("p", null, `${label} · ${table.name(seat)}`),
      ),
      shownCards(table).map(({ caption, cards }) => laidOut(caption, cards)),
      turned && laidOut(t("The chien", "Le chien"), turned),
      aside?.length > 0 && laidOut(t("Your discard", "Votre écart"), aside),
      this.#button("help", t("How to play", "Comment jouer")),
    ];
  }

  dialog() {
    const { table } = this;
    const { phase, last_trick: last, result, taker } = table.view;
    const close = () => (this.#open = null);
    if (this.#open === "help")
      return dialog({ title: t("How to play", "Comment jouer"), close, wide: true }, help(table));
    if (this.#open === "result" && result)
      return dialog({ title: t("Previous deal", "Donne précédente"), close }, reckoning(table, result));
    if (this.#open === "trick" && phase === "play" && last)
      return dialog({ title: t("Last trick", "Dernier pli"), close }, this.#lastTrick());
    if (this.#open === "terms" && taker !== undefined)
      return dialog({ title: t("In this deal", "Dans cette donne"), close, wide: true }, this.#thisDeal());
    // What was open belonged to a deal that is over, and must not come back in the next.
    return close();
  }
}
