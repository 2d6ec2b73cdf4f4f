// Controls for any offer. A choice among the cards in hand is made in the hand, and the rest here.

import { card } from "../cards/card.js";
import { cardName, isCard } from "../cards/names.js";
import { dialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { checkbox, field, initial, numberInput, schemaFields, select, textInput } from "../page/form.js";
import { capital, number, t } from "../page/language.js";

/** @import {Action, Offer} from "../server/messages.js" */
/** @import {Content} from "../page/dom.js" */
/** @typedef {{key: string, kind: string | undefined, choice: any}} Choice */

const MOST_BUTTONS = 12;

/** @param {any} choice */
const kindOf = (choice) =>
  Array.isArray(choice) ? "list" : ["text", "pick", "min", "form"].find((kind) => kind in choice);

/** @param {Offer} offer @returns {Choice[]} */
function choicesOf(offer) {
  const open = Object.entries(offer).filter(
    ([key, value]) => key !== "label" && value !== null && typeof value === "object",
  );
  return open.map(([key, choice]) => ({ key, kind: kindOf(choice), choice }));
}

/** @param {Offer} offer */
const understood = (offer) => choicesOf(offer).every(({ kind, choice }) => kind && choice.length !== 0);

/** @param {Choice} choice */
function firstValue({ kind, choice }) {
  if (kind === "form") return initial(choice.form);
  if (kind === "pick")
    return [...(choice.must?.length || choice.of.length > choice.pick ? (choice.must ?? []) : choice.of)];
  return kind === "list" ? choice[0] : kind === "min" ? choice.min : "";
}

/** @param {any[]} items @param {any} item */
const copies = (items, item) => items.filter((other) => other === item).length;

export class Offers {
  /** What has been filled in so far, by offer. @type {Map<string, Record<string, any>>} */
  #drafts = new Map();
  /** The offer that the player turned to, if it is not the first. */
  #opened = "";
  #sending = false;

  /**
   * @param {import("../server/visit.js").Visit} visit
   * @param {(action: Action) => Promise<unknown>} send
   * @param {() => string[]} held the cards that can be chosen in the hand
   */
  constructor(visit, send, held) {
    this.visit = visit;
    this.send = send;
    this.held = held;
  }

  /** Drop the drafts of offers that are no longer made. @param {Offer[]} offers */
  keepOnly(offers) {
    const names = offers.map((offer) => JSON.stringify(offer));
    for (const name of this.#drafts.keys()) if (!names.includes(name)) this.#drafts.delete(name);
    if (!names.includes(this.#opened)) this.#opened = "";
  }

  /** @param {Offer} offer */
  #draft(offer) {
    const name = JSON.stringify(offer);
    const draft =
      this.#drafts.get(name) ??
      Object.fromEntries(choicesOf(offer).map((choice) => [choice.key, firstValue(choice)]));
    this.#drafts.set(name, draft);
    return draft;
  }

  /** @param {Offer} offer @param {Record<string, any>} [values] */
  async #take(offer, values) {
    // A second click before the answer would make the move twice, or make the next one.
    if (this.#sending) return;
    this.#sending = true;
    const { label: _forDisplay, ...action } = { ...offer, ...this.#draft(offer), ...values };
    if (await this.send(action)) {
      this.#drafts.delete(JSON.stringify(offer));
      this.#opened = "";
    }
    this.#sending = false;
  }

  /** @param {Offer} offer */
  #inHand(offer) {
    const choices = choicesOf(offer);
    const held = (/** @type {any} */ item) => this.held().includes(item);
    // A form takes a dialog, which would cover the hand.
    if (choices.some(({ kind }) => kind === "form")) return undefined;
    return choices.find(
      ({ kind, choice }) => (kind === "list" || kind === "pick") && (choice.of ?? choice).every(held),
    );
  }

  /** The offer that the hand answers just now. @param {Offer[]} offers */
  #active(offers) {
    const possible = offers.filter((offer) => understood(offer) && this.#inHand(offer));
    return possible.find((offer) => JSON.stringify(offer) === this.#opened) ?? possible[0];
  }

  /** Whether a tap on a card is the whole move. @param {Offer} offer */
  #atOnce(offer) {
    const needed = choicesOf(offer).filter(({ kind }) => kind !== "text");
    return needed.length === 1 && needed[0].kind === "list";
  }

  /** @param {Offer[]} offers @returns {import("./hand.js").HandState} */
  hand(offers) {
    const offer = this.#active(offers);
    const found = offer && this.#inHand(offer);
    if (!offer || !found) return {};
    const { key, kind, choice } = found;
    const draft = this.#draft(offer);
    if (this.#atOnce(offer)) return { playable: choice, play: (code) => this.#take(offer, { [key]: code }) };
    if (kind === "list")
      return { playable: choice, chosen: [draft[key]], toggle: (code) => (draft[key] = code) };
    return {
      playable: choice.of,
      chosen: draft[key],
      toggle: (code, on) => this.#pick(draft[key], choice, code, on),
    };
  }

  /** @param {any[]} picked @param {any} choice @param {any} item @param {boolean} on */
  #pick(picked, choice, item, on) {
    const count = copies(picked, item);
    if (on && picked.length < choice.pick && count < copies(choice.of, item)) picked.push(item);
    if (!on && count > copies(choice.must ?? [], item)) picked.splice(picked.lastIndexOf(item), 1);
  }

  /** @param {string} key @param {any} value */
  #word(key, value) {
    if (typeof value === "boolean") return value ? t("Yes", "Oui") : t("No", "Non");
    if (typeof value === "number") return /^seats?$/.test(key) ? this.visit.name(value) : number(value);
    if (typeof value !== "string") return JSON.stringify(value);
    return isCard(value) ? capital(cardName(value)) : this.visit.label(value);
  }

  /** An offer without a label is told from its like by its plain values. @param {Offer} offer */
  #title(offer) {
    const plain = Object.entries(offer).filter(([key, value]) => key !== "type" && typeof value !== "object");
    return (
      offer.label ??
      [this.visit.label(offer.type), ...plain.map(([key, value]) => this.#word(key, value))].join(" · ")
    );
  }

  /** @param {Choice} choice @param {Record<string, any>} draft @returns {Content} */
  #field({ key, kind, choice }, draft) {
    const title = this.visit.label(key);
    const set = (/** @type {any} */ value) => (draft[key] = value);
    if (kind === "list")
      return field(
        title,
        select(
          choice.map((/** @type {any} */ item) => [item, this.#word(key, item)]),
          draft[key],
          set,
        ),
      );
    if (kind === "text") return field(title, textInput(draft[key], set, { maxlength: choice.text }));
    if (kind === "form") return schemaFields(choice.form, draft[key], set, (word) => this.visit.label(word));
    if (kind === "min") {
      const slide = (/** @type {any} */ event) => set(event.target.valueAsNumber);
      return [
        h("input", {
          type: "range",
          min: choice.min,
          max: choice.max,
          value: draft[key],
          "aria-hidden": true,
          tabindex: -1,
          oninput: slide,
        }),
        field(
          title,
          numberInput({ type: "integer", minimum: choice.min, maximum: choice.max }, draft[key], set),
        ),
      ];
    }
    const boxes = choice.of.map((/** @type {any} */ item, /** @type {number} */ index) => {
      const on = copies(draft[key], item) > copies(choice.of.slice(0, index), item);
      return checkbox(this.#word(key, item), on, (now) => this.#pick(draft[key], choice, item, now));
    });
    return h("fieldset", null, h("legend", null, title), h("div.checks", null, boxes));
  }

  /** @param {Offer} offer @param {Choice[]} fields @param {string} selector */
  #form(offer, fields, selector) {
    const draft = this.#draft(offer);
    const pick = choicesOf(offer).find(
      ({ kind, key, choice }) => kind === "pick" && draft[key].length < choice.pick,
    );
    const progress = pick && ` ${draft[pick.key].length}/${pick.choice.pick}`;
    return h(
      selector,
      { onsubmit: () => this.#take(offer) },
      fields.map((choice) => this.#field(choice, draft)),
      h("button.primary", { disabled: Boolean(pick) }, this.#title(offer), progress),
    );
  }

  /** @param {Offer} offer @param {Choice} choice */
  #buttons(offer, { key, choice }) {
    const buttons = choice.map((/** @type {any} */ value) => {
      const onclick = () => this.#take(offer, { [key]: value });
      return isCard(value)
        ? h("button.card-button", { onclick }, card(value))
        : h("button", { onclick }, this.#word(key, value));
    });
    return h(
      "div.offer",
      { role: "group", "aria-label": this.#title(offer) },
      h("span.offer-title", null, this.#title(offer)),
      buttons,
    );
  }

  /** @param {Offer} offer @param {Offer | undefined} active @returns {Content} */
  #control(offer, active) {
    const name = JSON.stringify(offer);
    const choices = choicesOf(offer);
    const inHand = this.#inHand(offer);
    const opener = h("button", { onclick: () => (this.#opened = name) }, `${this.#title(offer)}…`);
    if (choices.length === 0) return h("button", { onclick: () => this.#take(offer) }, this.#title(offer));
    if (inHand && offer !== active) return opener;
    if (inHand) {
      const others = choices.filter(({ key }) => key !== inHand.key);
      if (!this.#atOnce(offer)) return this.#form(offer, others, "form.offer");
      const hint = this.#opened === name && h("span.offer-title", null, this.#title(offer));
      return (
        (hint || others.length > 0) &&
        h(
          "div.offer",
          null,
          hint,
          others.map((choice) => this.#field(choice, this.#draft(offer))),
        )
      );
    }
    const [first] = choices;
    if (choices.length === 1 && first.kind === "list" && first.choice.length <= MOST_BUTTONS)
      return this.#buttons(offer, first);
    if (choices.length <= 2 && choices.every(({ kind }) => kind !== "form" && kind !== "pick"))
      return this.#form(offer, choices, "form.offer");
    const close = () => (this.#opened = "");
    return [
      opener,
      this.#opened === name &&
        dialog({ title: this.#title(offer), close }, this.#form(offer, choices, "form.stack")),
    ];
  }

  /** @param {Offer[]} offers */
  controls(offers) {
    const active = this.#active(offers);
    return offers.filter(understood).map((offer) => this.#control(offer, active));
  }
}
