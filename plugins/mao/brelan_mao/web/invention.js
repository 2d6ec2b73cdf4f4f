// A player who is out makes a rule: builds one, picks an installed one, or seals one in their own words.

import { dialog, field, h, initial, schemaFields, t, textInput } from "/brelan.js";
import { blankRule, builder, unfinished } from "./builder.js";

/** @import {Content, Offer, Schema, Table, TableEvent} from "/brelan.js" */
/** @typedef {"build" | "pick" | "sealed" | "repeal"} Way */

/** The sentence is asked for once the typing pauses. */
const READ_BACK_MS = 250;

/** @param {Offer} offer @returns {Way} */
const wayOf = (offer) =>
  /** @type {const} */ (["pick", "sealed", "repeal"]).find((key) =>
    offer.rule.form.required?.includes(key),
  ) ?? "build";

export class Invention {
  #open = false;
  /** @type {Way} */
  #way = "build";
  /** @type {Partial<Record<Way, any>>} */
  #drafts = {};
  #search = "";
  /** What the server made of the built rule. @type {{sentence?: string, why?: string}} */
  #readBack = {};
  #refusal = "";
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get #offers() {
    return (this.table.view.actions ?? []).filter(({ type }) => type === "invent");
  }

  /** @param {TableEvent} event */
  notice({ kind, accepted, sentence, why, seat }) {
    if (kind === "preview") this.#readBack = { sentence, why };
    if (kind === "invention")
      [this.#refusal, this.#open] = accepted ? ["", false] : [why, this.#offers.length > 0];
    if (kind === "came_back" && seat === this.table.seat)
      [this.#open, this.#drafts, this.#readBack, this.#refusal] = [false, {}, {}, ""];
  }

  /** @param {Way} way @param {any} draft */
  #change(way, draft) {
    this.#drafts[way] = draft;
    this.#refusal = "";
    if (way !== "build") return;
    clearTimeout(this.#timer);
    if (unfinished(draft)) return;
    this.#timer = setTimeout(
      () => this.table.offer("preview") && this.table.act({ type: "preview", rule: draft }),
      READ_BACK_MS,
    );
  }

  /** What the cloth shows to a player who is out. */
  invitation() {
    const { table } = this;
    const { draft, announce, decline, out = [] } = table.view;
    if (table.seat === null || !out.includes(table.seat) || this.#offers.length === 0) return null;
    const open = () => (this.#open = true);
    if (draft?.state === "ready") {
      return h(
        "div.mao-notice.urgent",
        null,
        h("p.mao-sentence", null, draft.sentence),
        announce &&
          h(
            "button.primary",
            { onclick: () => table.act({ type: "say", text: announce }) },
            t(`Say “${announce}”`, `Dire « ${announce} »`),
          ),
        h("button.small", { onclick: open }, t("Change it", "La modifier")),
      );
    }
    return h(
      "div.mao-notice.urgent",
      null,
      h("h2", null, t("You are out!", "Vous avez fini !")),
      h(
        "p",
        null,
        draft
          ? t("Your rule is being tried out…", "Votre règle est à l’essai…")
          : t(
              "Add a rule of your own. Nobody else will see it.",
              "Ajoutez votre règle. Personne d’autre ne la verra.",
            ),
      ),
      h("button.primary", { onclick: open }, t("Invent a rule", "Inventer une règle")),
      decline &&
        h(
          "button.small",
          { onclick: () => table.act({ type: "do", gesture: decline }) },
          t("Come back without one", "Revenir sans règle"),
        ),
    );
  }

  /** The installed rules. The list is the same whichever are in force. @param {"pick" | "repeal"} way */
  #catalogue(way) {
    const { table } = this;
    /** @type {{name: string, summary: string, params: Schema}[] | undefined} */
    const catalogue = table.view.catalogue;
    if (!catalogue) {
      return h(
        "div.spoiler",
        null,
        h(
          "p",
          null,
          t(
            "Spoilers: some of the installed rules may be in force at this table.",
            "Attention : certaines des règles installées sont peut-être en vigueur ici.",
          ),
        ),
        h(
          "button",
          { type: "button", onclick: () => table.act({ type: "browse" }) },
          t("Show the list", "Montrer la liste"),
        ),
      );
    }
    const draft = this.#drafts[way];
    const found = catalogue.filter(
      ({ name, summary }) =>
        name === draft?.[way] ||
        `${name} ${summary}`.toLowerCase().includes(this.#search.trim().toLowerCase()),
    );
    const choices = found.map(({ name, summary, params }) => {
      const chosen = draft?.[way] === name;
      const settable = way === "pick" && Object.keys(params.properties ?? {}).length > 0;
      const choose = () =>
        this.#change(way, settable ? { pick: name, params: initial(params) } : { [way]: name });
      return h(
        "div.choices",
        { key: name },
        h(
          "label.choice",
          null,
          h("input", { type: "radio", name: way, required: true, checked: chosen, onchange: choose }),
          h("span", null, summary),
        ),
        chosen &&
          settable &&
          schemaFields(
            params,
            draft.params,
            (changed) => this.#change(way, { pick: name, params: changed }),
            table.label,
          ),
      );
    });
    const search = t("Search", "Chercher");
    return [
      textInput(this.#search, (typed) => (this.#search = typed), {
        type: "search",
        placeholder: search,
        "aria-label": search,
      }),
      h("div.choices", null, choices),
    ];
  }

  /** @param {Way} way @param {Schema} form @returns {Content} */
  #page(way, form) {
    if (way === "pick" || way === "repeal") return this.#catalogue(way);
    if (way === "build") return builder(form, this.#drafts.build, (draft) => this.#change(way, draft));
    const input = textInput(this.#drafts.sealed?.sealed ?? "", (sealed) => this.#change(way, { sealed }), {
      required: true,
      maxlength: form.properties.sealed.maxLength,
    });
    return [
      field(t("Your rule, in your own words", "Votre règle, avec vos mots"), input),
      h(
        "p.faint",
        null,
        t(
          "The server cannot judge it: you give its penalties yourself, and they can be appealed.",
          "Le serveur ne peut pas la juger : vous donnez vous-même ses pénalités, qui peuvent être contestées.",
        ),
      ),
    ];
  }

  dialog() {
    const offers = this.#offers;
    const offer = offers.find((other) => wayOf(other) === this.#way) ?? offers[0];
    if (!this.#open || !offer) return null;
    const way = wayOf(offer);
    if (way === "build" && !this.#drafts.build) this.#drafts.build = blankRule(offer.rule.form);
    const titles = {
      build: t("Build", "Composer"),
      pick: t("Pick", "Choisir"),
      sealed: t("Write", "Écrire"),
      repeal: t("Repeal", "Abroger"),
    };
    const tabs = offers.map(wayOf).map((other) =>
      h(
        "button.small",
        {
          type: "button",
          class: { primary: other === way },
          "aria-pressed": other === way,
          onclick: () => ([this.#way, this.#refusal] = [other, ""]),
        },
        titles[other],
      ),
    );
    const vetting = this.table.view.draft?.state === "vetting";
    const blanks = way === "build" && unfinished(this.#drafts.build);
    const hint = t(
      "Fill in the blanks, and your rule is read back here.",
      "Remplissez les blancs : votre règle sera relue ici.",
    );
    const { sentence, why = hint } = blanks ? {} : this.#readBack;
    return dialog(
      { title: t("Invent a rule", "Inventer une règle"), close: () => (this.#open = false), wide: true },
      h("div.buttons", null, tabs),
      h(
        "form.stack",
        { key: way, onsubmit: () => this.table.act({ type: "invent", rule: this.#drafts[way] }) },
        this.#page(way, offer.rule.form),
        h(
          "div.mao-read-back",
          null,
          way === "build" && h("p.mao-sentence", { class: { unfinished: !sentence } }, sentence ?? why),
          this.#refusal && h("p.trouble", null, this.#refusal),
          h(
            "button.primary",
            { disabled: vetting || blanks || !this.#drafts[way] },
            vetting ? t("Trying it out…", "À l’essai…") : t("Propose this rule", "Proposer cette règle"),
          ),
        ),
      ),
    );
  }

  ownRules() {
    /** @type {string[] | undefined} */
    const rules = this.table.view.my_rules;
    return (
      rules && [
        h("h3", null, t("Your rules", "Vos règles")),
        rules.map((sentence) => h("p.mao-sentence", null, sentence)),
      ]
    );
  }
}
