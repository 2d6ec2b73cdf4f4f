// What interrupts play: a vote, a point of order, a wait for absent players. Each is a strip above the
// speech line, so that the cloth and the hand stay in sight.

import { capital, h, listed, redraw, t } from "/brelan.js";

/** @import {Content, Table} from "/brelan.js" */

/** @param {Content} words @param {Content} buttons @param {import("/brelan.js").Schema} [props] */
const strip = (words, buttons, props) =>
  h("div.mao-notice.mao-strip", props, h("p", null, words), buttons && h("div.buttons", null, buttons));

/** Counts down from the latest figure that the table gave, which comes only when something happens. */
export class Countdown {
  #given = 0;
  #endsAt = 0;
  #tick = 0;

  /** @param {number} given @param {boolean} stopped */
  seconds(given, stopped) {
    if (given !== this.#given || stopped) {
      this.#given = given;
      this.#endsAt = Date.now() + 1000 * given;
    }
    clearTimeout(this.#tick);
    this.#tick = setTimeout(redraw, 1000);
    return Math.max(0, Math.round((this.#endsAt - Date.now()) / 1000));
  }
}

export class Notices {
  /** @type {Countdown | null} */
  #countdown = null;

  /** @param {Table} table @param {import("./speech.js").Speech} speech */
  constructor(table, speech) {
    this.table = table;
    this.speech = speech;
  }

  draw() {
    return [this.#pointOfOrder(), this.#vote(), this.#waiting()];
  }

  #pointOfOrder() {
    const { view, seat, name } = this.table;
    const caller = view.point_of_order;
    if (caller === undefined) return (this.#countdown = null);
    this.#countdown ??= new Countdown();
    const left = this.#countdown.seconds(view.point_of_order_seconds ?? 0, Boolean(view.paused));
    const end = () => this.speech.utter("End point of order", "Fin du point d’ordre");
    return strip(
      [
        h("b", null, t("Point of order", "Point d’ordre")),
        " ",
        h("span", { role: "timer" }, `${left}\u00a0s`),
        h("br"),
        t("Called by {name}.", "Demandé par {name}.", { name: name(caller) }),
      ],
      caller === seat &&
        h("button.primary", { onclick: end }, t("End point of order", "Fin du point d’ordre")),
    );
  }

  #vote() {
    const { table } = this;
    const { vote, judging } = table.view;
    if (!vote) return null;
    const [accuser, accused] = [table.name(vote.seat), table.name(vote.accused)];
    /** @param {boolean} guilty @param {string} title */
    const ballot = (guilty, title) =>
      h("button", { onclick: () => table.act({ type: "vote", guilty }) }, title);
    const [yes, no] = judging
      ? [t("Unfair", "Injuste"), t("Fair", "Juste")]
      : [t("Guilty", "Coupable"), t("Not guilty", "Non coupable")];
    return strip(
      [
        h("b", null, capital(table.label(vote.reason)), "."),
        " ",
        t("{accuser} accuses {accused}.", "{accuser} accuse {accused}.", { accuser, accused }),
        vote.text && [" ", h("q", null, vote.text)],
        judging && [" ", h("em", null, judging)],
      ],
      table.offer("vote")
        ? [ballot(true, yes), ballot(false, no)]
        : h(
            "span.faint",
            null,
            t("Votes in: ", "Votes reçus : "),
            `${vote.voted.length}/${vote.voters.length}`,
          ),
      { role: "group", "aria-label": t("Vote", "Vote"), class: { urgent: true } },
    );
  }

  #waiting() {
    const { view, name, seat } = this.table;
    // Any action wakes a player, but a card or a word might cost them one.
    const wake = () => this.table.act({ type: "do", gesture: t("stretch", "s’étirer") });
    if (view.resting?.includes(seat)) {
      return strip(
        t("You were slow, and sit out for now.", "Vous avez tardé, et ne jouez plus pour l’instant."),
        h("button.primary", { onclick: wake }, t("Play again", "Reprendre")),
      );
    }
    if (!view.waiting_for) return null;
    const names = listed(view.waiting_for.map(name)) || t("another player", "un autre joueur");
    return strip(t("Play waits for {names}.", "Le jeu attend {names}.", { names }), null);
  }
}
