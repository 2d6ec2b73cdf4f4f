// A player who is out makes a rule: from the invitation, through its vetting, to its announcement.

import { h, listed, t, toast } from "/brelan.js";
import { deskAt, emptyDesk, keepDesk, rememberRule } from "./drafts.js";
import { Inventor } from "./inventor.js";
import { Countdown } from "./notices.js";

/** @import {Action, Content, Table, TableEvent} from "/brelan.js" */
/** @import {Desk, Proposal} from "./drafts.js" */

const HURRY_SECONDS = 20;

export class Invention {
  /** Why the last proposal was refused, until the draft changes. */
  refusal = "";
  #place = "";
  #desk = emptyDesk();
  /** Whether a move of ours is on its way, so that a second tap sends no second one. */
  #sending = false;
  /** @type {Countdown | null} */
  #countdown = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.inventor = new Inventor(this);
  }

  get desk() {
    const place = `${this.table.view.table}:${this.table.seat}`;
    if (place !== this.#place) {
      this.#place = place;
      this.#desk = deskAt(place);
    }
    return this.#desk;
  }

  /** @param {Partial<Desk>} changes */
  change(changes) {
    this.#desk = { ...this.desk, ...changes };
    this.refusal = "";
    keepDesk(this.#place, this.#desk);
  }

  get #offers() {
    return (this.table.view.actions ?? []).filter(({ type }) => type === "invent");
  }

  get trying() {
    return this.#sending || this.table.view.draft?.state === "vetting";
  }

  /** @param {Action} action */
  async #send(action) {
    if (this.#sending) return false;
    this.#sending = true;
    const taken = await this.table.act(action);
    this.#sending = false;
    return taken;
  }

  /** @param {Proposal} proposal */
  async propose(proposal) {
    if (this.trying) return;
    this.change({ proposed: proposal });
    if (!(await this.#send({ type: "invent", rule: proposal.draft }))) this.change({ proposed: undefined });
  }

  /** @param {TableEvent} event */
  notice(event) {
    if (this.table.seat === null) return;
    const { open, accepted } = this.desk;
    if (event.kind === "invention") this.#heed(event);
    if (event.kind === "came_back" && event.seat === this.table.seat)
      this.change(accepted ? { ...emptyDesk(), accepted: false } : { open: false });
    if (event.kind === "deal" && open) {
      this.change({ open: false });
      toast(
        t(
          "A new deal. Your draft is kept for the next time you go out.",
          "Nouvelle donne. Votre brouillon vous attend à votre prochaine sortie.",
        ),
      );
    }
  }

  /** @param {TableEvent} verdict */
  #heed({ accepted, sentence, why }) {
    const { proposed } = this.desk;
    if (accepted && proposed && proposed.way !== "repeal") rememberRule(proposed, sentence);
    this.change({ proposed: undefined, accepted, open: !accepted && this.#offers.length > 0 });
    this.refusal = accepted ? "" : why;
  }

  /** A verdict that came while the page was closed is among the past events. */
  #catchUp() {
    if (!this.desk.proposed || this.trying) return;
    const verdict = this.table.events.findLast(({ kind }) => kind === "invention");
    if (verdict) this.#heed(verdict);
  }

  /** How long the next deal still waits, if it is waiting. */
  #timer() {
    const { inventing_seconds: given, paused } = this.table.view;
    if (given === undefined) return (this.#countdown = null);
    this.#countdown ??= new Countdown();
    const left = this.#countdown.seconds(given, Boolean(paused));
    return h(
      "span.mao-time-left",
      { role: "timer", class: { short: left <= HURRY_SECONDS } },
      `${left}\u00a0s`,
    );
  }

  /** What the others are told: whom the deal waits for. */
  #waiting() {
    const { view, name } = this.table;
    const timer = this.#timer();
    if (!view.inventing) return null;
    const names = listed(view.inventing.map(name));
    const words = t("The deal waits for a rule from {names}.", "La donne attend la règle de {names}.", { names });
    return h("div.mao-notice.mao-strip", null, h("p", null, words), timer);
  }

  /** What stands above the speech line between going out and coming back. */
  invitation() {
    const { table } = this;
    const { draft, announce, decline } = table.view;
    if (this.#offers.length === 0) return this.#waiting();
    this.#catchUp();
    const open = () => this.change({ open: true });
    /** @param {Content} words @param {Content[]} buttons */
    const notice = (words, ...buttons) =>
      h(
        "div.mao-notice.urgent.mao-invitation",
        null,
        h("div.mao-invitation-words", null, words, this.#timer()),
        h("div.buttons", null, buttons),
      );
    if (draft?.state === "ready") {
      const say = () => this.#send({ type: "say", text: announce });
      return notice(
        h("p.mao-sentence", null, draft.sentence),
        announce && h("button.primary", { onclick: say }, t("Say “{announce}”", "Dire « {announce} »", { announce })),
        h("button.small", { onclick: open }, t("Change it", "La modifier")),
      );
    }
    const comeBack = () => this.#send({ type: "do", gesture: decline });
    const words = draft
      ? t("Your rule is being tried out…", "Votre règle est à l’essai…")
      : t(
          "Add a rule of your own. Nobody else will see it.",
          "Ajoutez votre règle. Personne d’autre ne la verra.",
        );
    return notice(
      h("p", null, h("b", null, t("You are out!", "Vous avez fini !")), " ", words),
      h("button.primary", { onclick: open }, t("Invent a rule", "Inventer une règle")),
      decline && h("button.small", { onclick: comeBack }, t("Come back without one", "Revenir sans règle")),
    );
  }

  dialog() {
    const offers = this.#offers;
    return offers.length > 0 && this.desk.open && this.inventor.draw(offers, this.#timer());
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
