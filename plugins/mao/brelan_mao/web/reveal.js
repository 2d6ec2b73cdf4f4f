// When the game ends: all its rules, who invented each, and whom it caught.

import { download, h, t } from "/brelan.js";

/** @import {Table} from "/brelan.js" */
/** @typedef {{name: string, summary: string, author: number | null, caught: {seat: number, count: number}[], in_force: boolean, file?: string}} Revealed */

/** @param {Revealed} rule */
const catches = (rule) => rule.caught.reduce((sum, { count }) => sum + count, 0);

/** @param {Table} table @param {Revealed} rule */
function entry(table, { name, summary, author, caught, in_force: inForce, file }) {
  const invented = typeof author === "number";
  const victims = caught.map(({ seat, count }) =>
    h("span.tag", null, h("bdi", null, table.name(seat)), ` ×${count}`),
  );
  return h(
    "li",
    { class: { invented } },
    h(
      "p.faint.small-print",
      null,
      invented ? t("Invented by {name}", "Inventée par {name}", { name: table.name(author) }) : name,
      !inForce && t(" · no longer in force", " · abrogée"),
    ),
    h("p", null, summary),
    victims.length > 0 &&
      h("p.tags", null, h("span.faint.small-print", null, t("Caught", "A piégé")), victims),
    file &&
      h(
        "button.small",
        { onclick: () => download(`${name}.toml`, file) },
        t("Save as a rule file", "Enregistrer la règle"),
      ),
  );
}

/** @param {Table} table */
export function reveal(table) {
  /** @type {Revealed[]} */
  const rules = table.view.reveal ?? [];
  const ordered = rules.toSorted(
    (a, b) =>
      Number(typeof b.author === "number") - Number(typeof a.author === "number") || catches(b) - catches(a),
  );
  return (
    rules.length > 0 && [
      h("h2.mao-reveal-title", null, t("The rules were…", "Les règles étaient…")),
      h(
        "ul.mao-reveal",
        null,
        ordered.map((rule) => entry(table, rule)),
      ),
    ]
  );
}
