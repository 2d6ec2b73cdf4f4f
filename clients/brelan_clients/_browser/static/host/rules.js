// The rules that are installed and those at this table, with their faults.

import { dialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { initial, schemaFields, textInput } from "../page/form.js";
import { t } from "../page/language.js";
import { toast } from "../page/notices.js";
import { encoded } from "../server/rule-files.js";

/** @import {InstalledRule, LoadedRule} from "../server/messages.js" */

const SEARCH_FROM = 10;

export class RuleShelf {
  /** @type {InstalledRule[]} */
  #installed = [];
  /** @type {LoadedRule[]} */
  #loaded = [];
  /** @type {{text: string, rules: string[]}[] | null} */
  #fired = null;
  #trouble = "";
  #warned = false;
  #search = "";
  /** The rule whose parameters are being set. @type {{rule: InstalledRule, params: Record<string, any>} | null} */
  #setting = null;
  #busy = false;
  /** What became of the last file. @type {{words: string, refused?: boolean} | null} */
  #fileNews = null;

  /** @param {import("../server/visit.js").Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  get #veiled() {
    return Boolean(this.visit.game?.secret_rules) && !this.#warned;
  }

  async refresh() {
    const { rules, trouble = "" } = await this.visit.host("table_rules");
    [this.#loaded, this.#trouble] = [rules, trouble];
    if (!this.#veiled)
      this.#installed = (await this.visit.host("rules", { game: this.visit.view.game })).rules;
  }

  /** @param {"load_rule" | "unload_rule"} request @param {string} rule @param {object} [more] */
  async #change(request, rule, more) {
    this.#busy = true;
    if (await this.visit.order(request, { rule, ...more })) {
      this.#setting = null;
      toast(
        request === "load_rule"
          ? t("Loaded: {rule}.", "Règle chargée : {rule}.", { rule })
          : t("Unloaded: {rule}.", "Règle retirée : {rule}.", { rule }),
      );
    }
    await this.refresh().catch(() => {});
    this.#busy = false;
  }

  /** @param {InstalledRule} rule @param {LoadedRule} [loaded] */
  #load(rule, loaded) {
    if (Object.keys(rule.params.properties ?? {}).length === 0) return this.#change("load_rule", rule.name);
    return (this.#setting = { rule, params: { ...initial(rule.params), ...loaded?.params } });
  }

  /** @param {HTMLInputElement} input */
  async #loadFile(input) {
    const file = input.files?.[0];
    if (!file) return;
    const name = nameOf(file);
    this.#busy = true;
    this.#fileNews = { words: t("Trying {file} out…", "{file} est à l’essai…", { file: file.name }) };
    try {
      const reply = await this.visit.host("load_rule", { rule: name, file: await encoded(file) });
      this.#fileNews = { words: loadedAs(name, reply) };
    } catch (error) {
      const why = /** @type {Error} */ (error).message;
      this.#fileNews = { words: `${file.name}${t(":", " :")} ${why}`, refused: true };
    }
    input.value = "";
    await this.refresh().catch(() => {});
    this.#busy = false;
  }

  /** It comes before the spoiler warning, so that a host who plays need read no rule to load one. */
  #fileButton() {
    const news = this.#fileNews;
    return [
      h(
        "div.host-buttons",
        null,
        h(
          "label.button.small",
          null,
          t("Load a rule file", "Charger un fichier"),
          h("input.unseen", {
            type: "file",
            disabled: this.#busy,
            onchange: (/** @type {any} */ event) => this.#loadFile(event.target),
          }),
        ),
      ),
      news && h("p", { role: "status", class: { trouble: news.refused } }, news.words),
    ];
  }

  /** Outside the spoiler warning: a rule that failed is no longer in force. */
  faults() {
    const failed = this.#loaded
      .filter(({ fault }) => fault)
      .map(({ name, fault }) => h("p.trouble", { key: name }, h("strong", null, name), ` · ${fault}`));
    return [this.#trouble && h("p.trouble", null, this.#trouble), failed];
  }

  /** @param {string} name */
  #row(name) {
    const installed = this.#installed.find((rule) => rule.name === name);
    const loaded = this.#loaded.find((rule) => rule.name === name);
    const { pack, version } = loaded ?? installed ?? {};
    const params = Object.entries(loaded?.params ?? {}).map(
      ([key, value]) => ` · ${key} = ${JSON.stringify(value)}`,
    );
    const newer = installed && loaded && installed.version !== loaded.version;
    const again = loaded?.fault || newer || Object.keys(installed?.params.properties ?? {}).length > 0;
    const verb = !loaded
      ? t("Load", "Charger")
      : newer
        ? t("Update to {version}", "Passer à {version}", { version: installed.version })
        : loaded.fault
          ? t("Load again", "Recharger")
          : t("Adjust", "Régler");
    const title = this.visit.ruleTitle(name) ?? name;
    return h(
      "li.rule",
      { key: name, "aria-label": title, class: { failed: loaded?.fault } },
      h(
        "div.grow",
        null,
        h("strong", null, title),
        h("p", null, installed?.summary),
        h("p.faint.small-print", null, `${pack} ${version}`, params),
      ),
      h(
        "div.rule-buttons",
        null,
        installed &&
          (!loaded || again) &&
          h("button.small", { disabled: this.#busy, onclick: () => this.#load(installed, loaded) }, verb),
        loaded &&
          h(
            "button.small",
            { disabled: this.#busy, onclick: () => this.#change("unload_rule", name) },
            t("Unload", "Retirer"),
          ),
      ),
    );
  }

  #warning() {
    const lift = () => {
      this.#warned = true;
      return this.refresh().catch(() => {});
    };
    return h(
      "div.spoiler",
      null,
      h(
        "p",
        null,
        h("strong", null, t("Spoilers. ", "Attention, secrets. ")),
        t(
          "This game’s rules are for its players to find out. You cannot unread them.",
          "Les règles de ce jeu se découvrent en jouant. Une fois lues, on ne les oublie plus.",
        ),
      ),
      h("button", { onclick: lift }, t("Show the rules", "Montrer les règles")),
    );
  }

  #lastMoves() {
    const ask = async () => (this.#fired = (await this.visit.order("fired_rules"))?.moves ?? null);
    const moves = this.#fired?.map(({ text, rules }) =>
      h(
        "li",
        null,
        text,
        " ",
        h(
          "span.tags",
          null,
          rules.map((name) => h("span.tag", null, name)),
        ),
      ),
    );
    const title = t("Which rules fired?", "Quelles règles ont joué ?");
    return [
      h("button.small", { onclick: ask }, title),
      moves &&
        dialog(
          { title, close: () => (this.#fired = null) },
          moves.length
            ? h("ol.stack", null, moves)
            : h("p", null, t("None, on the last moves.", "Aucune, sur les derniers coups.")),
        ),
    ];
  }

  #parameters() {
    if (!this.#setting) return null;
    const setting = this.#setting;
    const { name, summary, params } = setting.rule;
    return dialog(
      { title: name, close: () => (this.#setting = null) },
      h(
        "form.stack",
        { onsubmit: () => this.#change("load_rule", name, { params: setting.params }) },
        h("p", null, summary),
        schemaFields(
          params,
          setting.params,
          (changed) => (setting.params = changed),
          (word) => this.visit.label(word),
        ),
        h("button.primary", { disabled: this.#busy }, t("Load", "Charger")),
      ),
    );
  }

  draw() {
    return [this.#fileButton(), this.#veiled ? this.#warning() : this.#lists()];
  }

  #lists() {
    const sought = this.#search.toLowerCase().split(/[\s_]+/);
    /** @param {string} name */
    const wanted = (name) => {
      const installed = this.#installed.find((rule) => rule.name === name);
      const { pack } = this.#loaded.find((rule) => rule.name === name) ?? installed ?? {};
      const described = [name, this.visit.ruleTitle(name), pack, installed?.summary].join(" ").toLowerCase();
      return sought.every((word) => described.includes(word));
    };
    const loaded = this.#loaded.map(({ name }) => name);
    const others = this.#installed.map(({ name }) => name).filter((name) => !loaded.includes(name));
    /** @param {string} title @param {string[]} names */
    const list = (title, names) =>
      names.some(wanted) && [
        h("h3", null, title),
        h(
          "ul.rules",
          { "aria-label": title },
          names.filter(wanted).map((name) => this.#row(name)),
        ),
      ];
    const search = t("Search the rules", "Chercher une règle");
    return [
      this.#installed.length > SEARCH_FROM &&
        textInput(this.#search, (typed) => (this.#search = typed), {
          type: "search",
          placeholder: search,
          "aria-label": search,
        }),
      list(t("At this table", "À cette table"), loaded),
      list(t("Installed", "Installées"), others),
      h(
        "p.faint.small-print",
        null,
        t(
          "A pack installed on the server with pip shows here within seconds.",
          "Un paquet installé sur le serveur avec pip apparaît ici en quelques secondes.",
        ),
      ),
      h("div.host-buttons", null, this.#lastMoves()),
      this.#parameters(),
    ];
  }
}

/** The name under which a file's rule is loaded. @param {File} file */
function nameOf(file) {
  const name = file.name
    .toLowerCase()
    .replace(/(\.toml)?\.\w+$/, "")
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  return name.slice(0, 60) || "rule";
}

/** @param {string} name as it was asked for @param {{rule?: string, replaced?: boolean}} reply */
function loadedAs(name, { rule, replaced }) {
  if (rule)
    return t(
      "Loaded as {rule}. The table has another {name}, and keeps both.",
      "Règle chargée sous le nom {rule}. La table a déjà une {name}, et garde les deux.",
      { rule, name },
    );
  if (replaced)
    return t(
      "Loaded: {name}. It replaces the earlier one: to keep both, give each file its own name.",
      "Règle chargée : {name}. Elle remplace la précédente : pour garder les deux, donnez un nom à chaque fichier.",
      { name },
    );
  return t("Loaded: {name}.", "Règle chargée : {name}.", { name });
}
