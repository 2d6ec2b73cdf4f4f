// The middle of the cloth, phase by phase, and what a player may look back at.

import { card, dialog, h, t } from "/brelan.js";
import { reckoning } from "./score.js";

/** @import {Content, Table} from "/brelan.js" */

/** @param {Table} table @param {string} name */
export function contractName(table, name) {
  return (
    table.view.contracts?.find((/** @type {any} */ contract) => contract.name === name)?.label ??
    table.label(name)
  );
}

/** @param {Content} caption @param {string[]} cards @param {{from?: string, to?: string}} [flight] */
function laidOut(caption, cards, flight) {
  // On a phone, more in a row would hide the second digit of a trump.
  const perRow = Math.ceil(cards.length / Math.ceil(cards.length / 8));
  const drawn = cards.map((code, index) => card(code, { ...flight, key: `${code} ${index}` }));
  const rows = [];
  while (drawn.length > 0) rows.push(h("div.spread", null, drawn.splice(0, perRow)));
  return h("figure.tarot-laid", { class: { long: rows.length > 1 } }, rows, h("figcaption", null, caption));
}

export class Centre {
  /** @type {"trick" | "shown" | "deal" | null} */
  #lookingAt = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Card `index` of a trick was played by this seat. @param {number} leader @param {number} index */
  #player(leader, index) {
    return (leader + index) % this.table.seats.length;
  }

  /** @param {string[]} names */
  #bids(names) {
    const { table } = this;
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
        {
          key: name,
          class: { pass: !contract },
          onclick: (/** @type {MouseEvent} */ event) =>
            event.detail < 2 && table.act({ type: "bid", contract: name }),
        },
        h("span", null, contractName(table, name), contract && h("b", null, ` ×${contract.multiplier}`)),
        contract && h("small", null, chiens[contract.chien]),
      );
    });
    return h("div.tarot-bids", { role: "group", "aria-label": t("Your bid", "Votre enchère") }, buttons);
  }

  /** @param {string[]} cards */
  #call(cards) {
    const buttons = cards.map((code) =>
      h(
        "button.card-button",
        { key: code, onclick: () => this.table.act({ type: "call", card: code }) },
        card(code),
      ),
    );
    return h(
      "div.tarot-call",
      {
        role: "group",
        "aria-label": t("Call a card", "Appeler une carte"),
        class: { many: cards.length > 4 },
      },
      buttons,
    );
  }

  #trick() {
    const { piles, leader, last_trick: last } = this.table.view;
    const cards = piles?.trick ?? [];
    const winner = cards.length === this.table.seats.length ? last?.winner : undefined;
    const placed = cards.map((code, index) => {
      const seat = this.#player(winner === undefined ? leader : last.leader, index);
      const { x, y } = this.table.bearing(seat);
      const flight = { from: `seat-${seat}`, to: `seat-${winner ?? leader}` };
      return card(code, { ...flight, class: { winning: seat === winner }, style: { "--x": x, "--y": y } });
    });
    return h(
      "div.tarot-trick",
      { role: "group", "aria-label": t("The trick", "Le pli"), "data-players": this.table.seats.length },
      placed,
    );
  }

  #faceDownChien() {
    const size = this.table.seats.length === 5 ? 3 : 6;
    const { deal, options } = this.table.view;
    return laidOut(
      t(`Deal ${deal} of ${options.deals}`, `Donne ${deal} sur ${options.deals}`),
      Array(size).fill("?"),
    );
  }

  draw() {
    const { table } = this;
    const { phase, piles = {}, result, taker } = table.view;
    const [bid, call] = [table.offer("bid"), table.offer("call")];
    if (bid) return this.#bids(bid.contract);
    if (call) return this.#call(call.card);
    if (phase === "score" && result) return h("div.tarot-result", { tabindex: 0 }, reckoning(table, result));
    if (phase === "redeal") {
      const why = table.events.findLast(({ kind }) => kind === "redeal")?.text;
      return laidOut(why, piles.shown ?? []);
    }
    if (piles.chien?.length)
      return laidOut(t("The chien", "Le chien"), piles.chien, { from: "centre", to: `seat-${taker}` });
    if (phase !== "play") return phase === "bidding" ? this.#faceDownChien() : null;
    const shown = this.#shown().at(-1);
    // What was just shown stays on the cloth until a card is led.
    return shown && !piles.trick?.length && !table.view.last_trick
      ? laidOut(shown.caption, shown.cards)
      : this.#trick();
  }

  /** The cards that were shown to all in this deal. @returns {{caption: string, cards: string[]}[]} */
  #shown() {
    const { piles, declared = [] } = this.table.view;
    const hands = declared.map((/** @type {any} */ { seat, label, cards }) => ({
      caption: `${label} · ${this.table.name(seat)}`,
      cards,
    }));
    return [
      { caption: t("Trumps in the discard", "Atouts à l’écart"), cards: piles?.shown ?? [] },
      ...hands,
    ].filter(({ cards }) => cards.length > 0);
  }

  reminders() {
    const { phase, last_trick: last, aside, declared, result } = this.table.view;
    if (phase === "bidding" && result)
      return h(
        "button.small",
        { onclick: () => (this.#lookingAt = "deal") },
        t("Last deal", "Dernière donne"),
      );
    if (phase !== "play") return null;
    const shown = aside?.length || declared || this.#shown().length > 0;
    return [
      last &&
        h("button.small", { onclick: () => (this.#lookingAt = "trick") }, t("Last trick", "Dernier pli")),
      shown &&
        h(
          "button.small",
          { onclick: () => (this.#lookingAt = "shown") },
          declared || !aside ? t("Shown", "Annonces") : t("My discard", "Mon écart"),
        ),
    ];
  }

  dialogs() {
    const { table } = this;
    const { phase, last_trick: last, aside, declared = [] } = table.view;
    const close = () => (this.#lookingAt = null);
    if (this.#lookingAt === "deal" && table.view.result)
      return dialog({ title: t("Last deal", "Dernière donne"), close }, reckoning(table, table.view.result));
    if (phase !== "play" || this.#lookingAt === "deal") close();
    if (this.#lookingAt === "trick" && last) {
      const cards = last.cards.map((/** @type {string} */ code, /** @type {number} */ index) => {
        const seat = this.#player(last.leader, index);
        return h(
          "figure",
          null,
          card(code, { class: { winning: seat === last.winner } }),
          h("figcaption", null, table.name(seat)),
        );
      });
      const winner = table.name(last.winner);
      return dialog(
        { title: t("Last trick", "Dernier pli"), close },
        h("div.tarot-last", null, cards),
        h("p.faint", null, t(`${winner} took it.`, `${winner} l’a remporté.`)),
      );
    }
    if (this.#lookingAt !== "shown") return null;
    return dialog(
      { title: t("In this deal", "Dans cette donne"), close, wide: true },
      aside?.length > 0 && laidOut(t("Your discard", "Votre écart"), aside),
      this.#shown().map(({ caption, cards }) => laidOut(caption, cards)),
      declared.map(
        (/** @type {any} */ { seat, label, cards }) =>
          cards.length === 0 && h("p", null, `${label} · ${table.name(seat)}`),
      ),
    );
  }
}
