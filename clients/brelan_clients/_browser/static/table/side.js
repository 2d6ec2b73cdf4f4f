// What the panels of a live table hold.

import { alertSwitches } from "../alerts/panel.js";
import { HostPanel } from "../host/panel.js";
import { deviceButton } from "../lobby/other-device.js";
import { go, tableLink } from "../page/address.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";
import { connection } from "../server/connection.js";
import { hostRole } from "./cloth.js";
import { invitation } from "./invite.js";
import { Log } from "./log.js";
import { Panels } from "./panels.js";
import { standings } from "./scores.js";

/** @import {Content} from "../page/dom.js" */

export class Side {
  /** @type {Map<string, string>} */
  #summaries = new Map();

  /** @param {import("../server/visit.js").Visit} visit */
  constructor(visit) {
    this.visit = visit;
    this.panels = new Panels(() => this.#offered());
    this.log = new Log(visit);
    this.host = new HostPanel(visit, () => this.panels.showing === "host");
  }

  /** @returns {import("./panels.js").Panel[]} */
  #offered() {
    /** @type {import("./panels.js").Panel[]} */
    const panels = [
      { tab: "log", title: t("Log", "Journal"), heading: t("Log and chat", "Journal et discussion") },
      { tab: "scores", title: t("Scores", "Scores") },
      { tab: "table", title: t("Table", "Table"), opened: () => this.#readRules() },
      {
        tab: "host",
        title: t("Host", "Hôte"),
        heading: t("Host’s panel", "Panneau de l’hôte"),
        opened: () => void this.host.refresh(),
      },
    ];
    return panels.filter(({ tab }) => tab !== "host" || this.visit.hosting);
  }

  /** Where rules are public, each is shown by its summary. Failing that, its name will do. */
  async #readRules() {
    const { rules, game } = this.visit.view;
    /** @type {import("../server/messages.js").InstalledRule[]} */
    const installed = (rules && (await connection.request("rules", { game }).catch(() => null)))?.rules ?? [];
    this.#summaries = new Map(installed.map(({ name, summary }) => [name, summary]));
  }

  /** @param {Content} help */
  #about(help) {
    const { view, code, game } = this.visit;
    /** @param {string} name */
    const rule = (name) =>
      h("li.rule", { key: name }, this.#summaries.get(name) || this.visit.ruleTitle(name) || this.visit.label(name));
    /** @param {string} title @param {string[] | undefined} names */
    const rules = (title, names) =>
      names && [
        h("h3", null, title),
        names.length
          ? h("ul.rules", null, names.map(rule))
          : h("p", null, t("No house rule.", "Aucune règle maison.")),
      ];
    const preset = game?.presets.find(({ name }) => name === view.preset);
    return [
      alertSwitches(),
      this.visit.seat !== null && deviceButton(code),
      help && [h("h3", null, t("How to play", "Comment jouer")), help],
      rules(t("Rules", "Règles") + (preset ? ` · ${preset.title}` : ""), view.rules),
      rules(t("Rules to come", "Règles à venir"), view.next_rules),
      h("h3", null, t("Invite", "Inviter")),
      view.players.map((player) => player.host && h("p", null, `${player.name} · ${hostRole(player)}`)),
      invitation(code, tableLink(code)),
      h("button", { onclick: () => go() }, t("Leave the table", "Quitter la table")),
    ];
  }

  /** @param {{scores: () => Content, help: () => Content, call: string}} parts `call` is what the table waits for from this player */
  draw({ scores, help, call }) {
    const pages = {
      log: () => this.log.draw(),
      scores: () => h("div.side-page", { tabindex: 0 }, scores() ?? standings(this.visit)),
      table: () => h("div.side-page", null, this.#about(help())),
      host: () => h("div.side-page", null, this.host.draw()),
    };
    return this.panels.draw(pages, call);
  }
}
