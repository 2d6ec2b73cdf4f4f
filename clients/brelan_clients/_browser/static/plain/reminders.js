// What a player may look back at: the last trick, or until there is one, the sum of the last deal.

import { dialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";
import { reckoning } from "../table/scores.js";
import { conventions } from "./conventions.js";
import { lastTrickDialog } from "./trick.js";

const previousDeal = () => t("Previous deal", "Donne précédente");

export class Reminders {
  /** @type {"trick" | "deal" | null} */
  #open = null;
  /** The view holds it for a moment only. @type {import("./conventions.js").Conventions["reckoning"]} */
  lastDeal;

  /** @param {import("../server/viewpoint.js").Viewpoint} visit */
  constructor(visit) {
    this.visit = visit;
  }

  /** Call this at each update. */
  follow() {
    this.lastDeal = conventions(this.visit).reckoning ?? this.lastDeal;
  }

  button() {
    if (this.visit.view.phase === "finished") return null;
    const { last_trick: last, reckoning: sum } = conventions(this.visit);
    /** @param {"trick" | "deal"} what @param {string} name */
    const button = (what, name) => h("button.small", { key: what, onclick: () => (this.#open = what) }, name);
    if (last?.plays.length) return button("trick", t("Last trick", "Dernier pli"));
    return !sum && this.lastDeal && button("deal", previousDeal());
  }

  dialog() {
    const { last_trick: last } = conventions(this.visit);
    const close = () => (this.#open = null);
    if (this.#open === "deal" && this.lastDeal)
      return dialog({ title: previousDeal(), close }, reckoning(this.visit, this.lastDeal));
    if (this.#open === "trick" && last?.plays.length) return lastTrickDialog(this.visit, last, close);
    return close();
  }
}
