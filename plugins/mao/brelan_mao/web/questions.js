// What a rule asks of this player or shows them: a private choice, a poll, cards that are not on the cloth.
// Play goes on meanwhile, so each is a strip above the speech line and never a dialog.

import { card, h, sorted, t } from "/brelan.js";

/** @import {Content, Offer, Table, TableEvent} from "/brelan.js" */

const MOST_SHOWN = 12;

export class Questions {
  /** The cards shown since the player last put them away. @type {TableEvent[]} */
  #shown = [];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {TableEvent} event */
  notice(event) {
    if (event.kind === "deal") this.#shown = [];
    if (event.kind === "peeked" || (event.kind === "showed" && event.seat !== this.table.seat))
      this.#shown = [event, ...this.#shown].slice(0, MOST_SHOWN);
  }

  draw() {
    return this.#question() ?? this.#cards() ?? this.#poll();
  }

  /** @param {Offer} offer @returns {Content} */
  #answers(offer) {
    const { table } = this;
    const action = { type: "choose", answer: offer.answer };
    if (!offer.card) return h("button", { onclick: () => table.act(action) }, offer.label);
    return sorted(offer.card).map((code) =>
      h("button.card-button", { onclick: () => table.act({ ...action, card: code }) }, card(code)),
    );
  }

  #question() {
    const { question, poll, actions = [] } = this.table.view;
    if (!question) return null;
    const offers = actions.filter((/** @type {Offer} */ offer) => offer.type === "choose");
    const title = question === poll ? t("Vote", "Vote") : t("In secret", "En secret");
    return h(
      "div.mao-notice.mao-question.urgent",
      { role: "group", "aria-label": title },
      h("p", null, h("b", null, title, t(":", "\u00a0:")), " ", question),
      // The key keeps a second tap from landing on a button of the next question.
      h("div.mao-answers", { key: offers[0]?.answer }, offers.map(this.#answers, this)),
    );
  }

  /** @param {TableEvent} event */
  #heading(event) {
    const { table } = this;
    if (event.kind === "showed") return t("{name} shows", "{name} montre", { name: table.name(event.seat) });
    const place = typeof event.place === "number" ? table.name(event.place) : table.label(event.place);
    return t("{place}, for your eyes", "{place}, pour vos yeux", { place });
  }

  #cards() {
    if (this.#shown.length === 0) return null;
    const groups = this.#shown.map((event) =>
      h(
        "figure",
        null,
        h("figcaption", null, this.#heading(event)),
        h(
          "div",
          null,
          event.cards.map((/** @type {string} */ code) => card(code)),
        ),
      ),
    );
    return h(
      "div.mao-notice.mao-strip.mao-shown",
      { role: "group", "aria-label": t("Cards shown", "Cartes montrées") },
      h("div.mao-answers", null, groups),
      h("button", { onclick: () => (this.#shown = []) }, "OK"),
    );
  }

  #poll() {
    const { poll } = this.table.view;
    if (!poll) return null;
    return h("div.mao-notice.mao-strip", null, h("p", null, t("The table votes: ", "La table vote : "), poll));
  }
}
