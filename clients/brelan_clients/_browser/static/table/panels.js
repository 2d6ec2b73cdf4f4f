// The panels beside the table, one at a time. On a narrow screen, they slide over the table instead.

import { h } from "../page/dom.js";
import { icon, iconButton } from "../page/icons.js";
import { t } from "../page/language.js";

/** @import {Content} from "../page/dom.js" */
/** @typedef {"log" | "scores" | "table" | "host"} Tab */
/** @typedef {{tab: Tab, title: string, heading?: string, opened?: () => unknown}} Panel */

const wide = matchMedia("(min-width: 960px)");

export class Panels {
  /** @type {Tab} */
  #tab = "log";
  #slidOver = false;
  /** The tabs that have news. @type {Set<Tab>} */
  #news = new Set();

  /** @param {() => Panel[]} offered those that there are just now */
  constructor(offered) {
    this.offered = offered;
  }

  get #panel() {
    if (!wide.matches && !this.#slidOver) return undefined;
    const panels = this.offered();
    return panels.find(({ tab }) => tab === this.#tab) ?? panels[0];
  }

  get showing() {
    return this.#panel?.tab;
  }

  /** Whether a panel hides the table. */
  get covering() {
    return !wide.matches && this.#slidOver;
  }

  uncover() {
    this.#slidOver = false;
  }

  #escape = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.uncover();

  /** @param {Tab} tab */
  flag(tab) {
    if (this.showing !== tab) this.#news.add(tab);
  }

  /** @param {Panel} panel */
  #choose({ tab, opened }) {
    this.#slidOver = this.showing !== tab;
    this.#tab = tab;
    this.#news.delete(tab);
    return opened?.();
  }

  /** The buttons that choose a panel, for the top bar. */
  tabs() {
    const buttons = this.offered().map((panel) =>
      h(
        "button.plain.tab",
        {
          key: panel.tab,
          class: { news: this.#news.has(panel.tab) },
          "aria-label": panel.title,
          "aria-pressed": this.showing === panel.tab,
          onclick: () => this.#choose(panel),
        },
        icon(panel.tab),
        h("span", null, panel.title),
      ),
    );
    return h("nav.tabs", { "aria-label": t("Panels", "Panneaux"), onkeydown: this.#escape }, buttons);
  }

  /** @param {Partial<Record<Tab, () => Content>>} pages @param {string} [call] what the table waits for from this player */
  draw(pages, call) {
    const panel = this.#panel;
    if (!panel) return null;
    const { tab, title, heading = title } = panel;
    const close = () => this.uncover();
    return h(
      "aside.side",
      { key: tab, "aria-label": heading, onkeydown: this.#escape },
      h(
        "header",
        null,
        h("h2", null, heading),
        this.covering && call && h("button.small.primary", { onclick: close }, call),
        iconButton("close", t("Back to the table", "Retour à la table"), { onclick: close }),
      ),
      pages[tab]?.(),
    );
  }
}
