// Running the game: pausing, the clocks, the game's own offers to its host, ending, and the rematch.

import { sure } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { schemaFields } from "../page/form.js";
import { t } from "../page/language.js";
import { toast } from "../page/notices.js";
import { Offers } from "../table/offers.js";
import { rematchButton } from "../table/rematch.js";

/** @import {Visit} from "../server/visit.js" */

export class TableControls {
  /** @type {import("../server/messages.js").Offer[]} */
  #offered = [];
  /** @type {Record<string, any> | null} */
  #changed = null;

  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
    /** @param {import("../server/messages.js").Action} action */
    const send = async (action) => {
      const done = await visit.order("host_act", { action });
      await this.refresh().catch(() => {});
      return done;
    };
    this.offers = new Offers(visit, send);
  }

  get #running() {
    return !["waiting", "finished"].includes(this.visit.view.phase);
  }

  async refresh() {
    this.#offered = this.#running ? (await this.visit.host("host_actions")).actions : [];
    this.offers.follow(this.#offered);
  }

  async #end() {
    const question = t("The game ends for everyone.", "La partie s’arrête pour tout le monde.");
    if (await sure(question, t("End the game", "Terminer la partie"))) await this.visit.order("close");
  }

  draw() {
    const { visit } = this;
    const { paused, phase } = visit.view;
    return [
      h(
        "div.host-buttons",
        null,
        (this.#running || paused) &&
          h(
            "button",
            { class: { primary: paused }, onclick: () => visit.order(paused ? "resume" : "pause") },
            paused ? t("Resume", "Reprendre") : t("Pause", "Pause"),
          ),
        phase !== "waiting" && rematchButton(visit, "button"),
        phase !== "finished" && h("button.danger", { onclick: () => this.#end() }, t("End", "Terminer")),
      ),
      this.#running &&
        this.#offered.length > 0 &&
        h("div.host-offers", null, this.offers.controls(this.#offered)),
    ];
  }

  clocks() {
    const { visit } = this;
    const live = Object.entries(visit.game?.options ?? {}).filter(([, schema]) => schema.live);
    const shown = { ...visit.view.options, ...this.#changed };
    const apply = async () => {
      // An option sent again would restart its clock.
      const options = Object.fromEntries(
        live
          .map(([name]) => [name, shown[name]])
          .filter(([name, value]) => name in (this.#changed ?? {}) && value !== visit.view.options[name]),
      );
      if (!(await visit.order("set_options", { options }))) return;
      this.#changed = null;
      toast(t("The clocks are changed.", "Les pendules sont réglées."));
    };
    return h(
      "form.stack",
      { onsubmit: apply },
      schemaFields(
        { properties: Object.fromEntries(live) },
        shown,
        (options) => (this.#changed = options),
        (word) => visit.label(word),
      ),
      h("button", { disabled: !this.#changed }, t("Apply", "Appliquer")),
    );
  }
}
