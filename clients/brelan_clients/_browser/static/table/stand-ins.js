// What the clock or a bot did in a player's name. It stays on their screen until they play again themselves.

import { h } from "../page/dom.js";
import { t } from "../page/language.js";

/** @import {TableEvent} from "../server/messages.js" */

/** The events by which the table says so. */
export const STAND_IN_KINDS = ["clock_ran_out", "stood_in"];

export class StandIns {
  #late = false;
  #moves = 0;

  /** @param {import("../server/visit.js").Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  /** @param {{events: TableEvent[], full?: boolean}} update */
  follow({ events, full }) {
    let own = events.filter(({ seat }) => seat === this.visit.seat).map(({ kind }) => kind);
    // Of the past, only the absence that has just ended is news.
    if (full) own = own.at(-1) === "back" ? own.slice(own.lastIndexOf("away") + 1) : [];
    this.#late ||= own.includes("clock_ran_out");
    this.#moves += own.filter((kind) => kind === "stood_in").length;
  }

  clear() {
    this.#late = false;
    this.#moves = 0;
  }

  draw() {
    const moves = this.#moves;
    const words = [
      this.#late && t("You ran out of time.", "Votre temps s’est écoulé."),
      moves === 1 && t("A bot made a move for you.", "Un robot a joué un coup pour vous."),
      moves > 1 && t("A bot made {moves} moves for you.", "Un robot a joué {moves} coups pour vous.", { moves }),
    ].filter(Boolean);
    return words.length > 0 && h("p.stood-in", null, words.join(" "));
  }
}
