// The cloth stays for a moment after the move that ends the game, before the last screen takes its place.

import { cardsMoved } from "../cards/moved.js";
import { h, redraw } from "../page/dom.js";
import { t } from "../page/language.js";

/** @import {TableEvent, View} from "../server/messages.js" */

const LASTS_MS = 3500;

/** Whether there is a last move to show. @param {TableEvent[]} events @param {View} before @param {View} view */
export function endedByMove(events, before, view) {
  const ends = view.phase === "finished" && !["", "waiting", "finished"].includes(before.phase);
  // A game that its host ends, or that ends once its score has been read, has none.
  return ends && (events.some(({ seat }) => seat !== undefined) || cardsMoved(before, view) > 0);
}

/** A renderer is never asked for the cloth of a finished game, so it gets the last position of one in play. @param {View} before @param {View} view @returns {View} */
export function asInPlay(before, view) {
  return { ...before, ...view, phase: before.phase, turn: [], actions: [] };
}

export class LastLook {
  /** What to draw the cloth from, for as long as it stays. @type {View | null} */
  view = null;

  /** @param {{events: TableEvent[], full?: boolean}} update @param {View} before @param {View} view */
  updated({ events, full }, before, view) {
    if (full || !endedByMove(events, before, view)) return;
    this.view = asInPlay(before, view);
    setTimeout(() => this.end(), LASTS_MS);
  }

  end() {
    this.view = null;
    redraw();
  }

  /** A renderer that cannot draw that position loses only this moment. @template T @param {() => T} draw */
  attempt(draw) {
    try {
      return draw();
    } catch {
      this.end();
      return undefined;
    }
  }

  /** In place of the status and the controls. @param {TableEvent[]} events */
  prompt(events) {
    const verdict = events.findLast(({ kind }) => kind === "won")?.text;
    return h(
      "div.prompt",
      { key: "last look" },
      h("p.status.mine", null, verdict ?? t("The game is over.", "La partie est finie.")),
      h("div.controls", null, h("button", { onclick: () => this.end() }, t("See the result", "Voir le résultat"))),
    );
  }
}
