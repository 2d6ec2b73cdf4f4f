// Common rules as sentences with blanks. The shapes, and what may go in each blank, come from the offer's form.

import { field, h, suitSign, t, textInput } from "/brelan.js";

/** @import {Content, Schema} from "/brelan.js" */
/** @typedef {{shape: string} & Record<string, string>} Filled */

/** @type {Record<string, string>} */
const SUIT_OF_SIGN = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

/** A sentence's words, with what `blank` gives for each key in braces. @param {Schema} shape @param {(key: string) => Content} blank */
const spelt = (shape, blank) =>
  /** @type {string} */ (shape.sentence)
    .split(/\{(\w+)\}/)
    .map((piece, place) => (place % 2 ? blank(piece) : piece));

export class Shapes {
  /** The blank that the player went back to, or filled last. @type {string | undefined} */
  #active;

  /** @param {Schema} form @param {Filled | undefined} filled */
  constructor(form, filled) {
    this.form = form;
    this.filled = filled;
  }

  /** @returns {Schema | undefined} */
  get shape() {
    return this.form.oneOf.find(
      (/** @type {Schema} */ shape) => shape.properties.shape.const === this.filled?.shape,
    );
  }

  /** @returns {string[]} */
  get #blanks() {
    return this.shape?.required.filter((/** @type {string} */ key) => key !== "shape") ?? [];
  }

  get #empty() {
    return this.#blanks.filter((key) => !this.filled?.[key]?.trim());
  }

  get complete() {
    return Boolean(this.shape) && this.#empty.length === 0;
  }

  /** Whether only words are left to type, so that there can be examples. */
  get chosen() {
    return Boolean(this.shape) && this.#empty.every((key) => !this.form.$defs[key].oneOf);
  }

  /** The draft, with a sample in each blank that is empty. */
  get sampled() {
    const samples = this.#empty.map((key) => [key, this.form.$defs[key].examples[0]]);
    return { ...this.filled, ...Object.fromEntries(samples) };
  }

  /** A rule made from `sampled`, less the words that were only samples. @param {any} rule */
  withoutSamples(rule) {
    const untyped = this.#empty.filter((key) => !this.form.$defs[key].oneOf);
    const cleared = (/** @type {Record<string, unknown>} */ part) =>
      Object.fromEntries(
        Object.entries(part).map(([key, value]) => [key, untyped.includes(key) ? "" : value]),
      );
    return { ...rule, then: rule.then.map(cleared) };
  }

  /** @param {(filled: Filled | undefined) => void} set */
  draw(set) {
    return this.shape ? this.#blanksToFill(this.shape, set) : this.#list(set);
  }

  /** @param {(filled: Filled) => void} set */
  #list(set) {
    const words = (/** @type {string} */ title) =>
      title.split(/(_+)/).map((piece, place) => (place % 2 ? h("span.mao-gap", null, piece) : piece));
    const tiles = this.form.oneOf.map((/** @type {Schema} */ shape) => {
      const choose = () => {
        this.#active = undefined;
        set({ shape: shape.properties.shape.const });
      };
      return h("button", { type: "button", onclick: choose }, h("span", null, words(shape.title)));
    });
    return h("div.mao-shapes", { role: "group", "aria-label": this.form.title }, tiles);
  }

  /** @param {Schema} shape @param {(filled: Filled) => void} set */
  #blanksToFill(shape, set) {
    const blanks = this.#blanks;
    const active = blanks.find((key) => key === this.#active) ?? this.#empty[0] ?? blanks.at(-1);
    const described = this.form.$defs[active];
    const filled = /** @type {Filled} */ (this.filled);
    const type = (/** @type {string} */ words) => {
      this.#active = active;
      set({ ...filled, [active]: words });
    };
    const choose = (/** @type {string} */ choice) => {
      this.#active = this.#empty.find((key) => key !== active) ?? active;
      set({ ...filled, [active]: choice });
    };
    const sentence = spelt(shape, (key) => this.#blank(key, key === active));
    return [
      h("p.mao-sentence.mao-with-blanks", null, sentence),
      described.oneOf
        ? keys(described, filled[active], choose)
        : field(
            described.title,
            textInput(filled[active] ?? "", type, {
              key: active,
              required: true,
              maxlength: described.maxLength,
              placeholder: described.examples[0],
              enterkeyhint: "done",
              mounted: (/** @type {HTMLElement} */ input) => this.complete || input.focus(),
            }),
          ),
    ];
  }

  /** @param {string} key @param {boolean} active */
  #blank(key, active) {
    const { oneOf: choices, title } = this.form.$defs[key];
    const value = this.filled?.[key]?.trim();
    const words = choices
      ? choices.find((/** @type {Schema} */ choice) => choice.const === value)?.title
      : value && t("“{value}”", "« {value} »", { value });
    return h(
      "button.mao-blank",
      {
        type: "button",
        class: { active, empty: !words },
        "aria-label": words
          ? `${words} (${t("change", "modifier")})`
          : t("Blank: {title}", "Blanc : {title}", { title }),
        onclick: () => (this.#active = key),
      },
      words || "\u00a0",
    );
  }
}

/** A key for each choice of a blank. @param {Schema} blank @param {string | undefined} value @param {(choice: string) => void} choose */
function keys(blank, value, choose) {
  const buttons = blank.oneOf.map((/** @type {Schema} */ { const: choice, title, short }) =>
    h(
      "button",
      {
        type: "button",
        class: { primary: choice === value, long: !short, word: short?.length > 2 },
        "aria-label": title,
        "aria-pressed": choice === value,
        onclick: () => choose(choice),
      },
      short in SUIT_OF_SIGN ? suitSign(SUIT_OF_SIGN[short]) : (short ?? title),
    ),
  );
  // Two blanks may have the same keys. Drawn afresh, those of the second do not take the echo of a double tap.
  const legend = h("legend", null, blank.title);
  return h("fieldset.bare", { key: blank.title }, legend, h("div.mao-choices", null, buttons));
}
