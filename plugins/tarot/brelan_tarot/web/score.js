// The sum of one deal, line by line, and the sheet of them all.

import { card, h, language, listed, number, t } from "/brelan.js";

/** @import {Content, Table} from "/brelan.js" */
/** @typedef {{label: string, points: number, multiplied: boolean}} Bonus */

/** @param {number} points */
const signed = (points) => h("span", { class: { gain: points > 0, loss: points < 0 } }, number(points, true));

/** @param {Table} table @param {Record<string, any>} result the `scored` event */
export function reckoning(table, result) {
  const { taker, partner, label, made, points, target, bouts, base, margin, multiplier, value, scores } =
    result;
  /** @type {Bonus[]} */
  const bonuses = result.bonuses;
  /** @param {Content} title @param {Content} figure */
  const line = (title, figure) => h("tr", null, h("th", { scope: "row" }, title), h("td", null, figure));
  const extras = (/** @type {boolean} */ multiplied) =>
    bonuses
      .filter((bonus) => bonus.multiplied === multiplied)
      .map((bonus) => line(bonus.label, number(bonus.points, true)));
  const side = listed([taker, partner].filter((seat) => typeof seat === "number").map(table.name));
  const held = `${bouts} bout${bouts === 1 || (bouts === 0 && language === "fr") ? "" : "s"}`;
  return h(
    "div.tarot-reckoning",
    null,
    h(
      "h2",
      { class: { gain: made, loss: !made } },
      made ? t(`${label} made`, `${label} réussie`) : t(`${label} lost`, `${label} chutée`),
    ),
    h(
      "p",
      null,
      t(
        `${side}: ${number(points)} points, ${target} needed with ${held}.`,
        `${side} : ${number(points)} points, pour ${target} avec ${held}.`,
      ),
    ),
    h(
      "table",
      null,
      h(
        "tbody",
        null,
        line(t("Contract", "Contrat"), number(base, true)),
        line(
          made ? t("Points over", "Points de gain") : t("Points short", "Points de chute"),
          number(margin, true),
        ),
        extras(true),
        line(label, `× ${multiplier}`),
        extras(false),
      ),
      h("tfoot", null, line(t("Value for the taker’s side", "Valeur pour l’attaque"), signed(value))),
    ),
    result.payments.map((/** @type {any} */ paid) =>
      h(
        "p",
        null,
        t(
          `${paid.label}: ${table.name(paid.seat)} gets ${paid.points} from each.`,
          `${paid.label} : ${table.name(paid.seat)} reçoit ${paid.points} de chacun.`,
        ),
      ),
    ),
    h(
      "ul.tarot-shares",
      null,
      table.seats.map((seat) => h("li", null, h("bdi", null, table.name(seat)), " ", signed(scores[seat]))),
    ),
    aside(table, result.deal),
  );
}

/** The cards that lay aside, while the log still holds that deal. @param {Table} table @param {number} deal */
function aside(table, deal) {
  const cards = table.events.findLast((event) => event.kind === "scored" && event.deal === deal)?.aside;
  return (
    cards?.length > 0 &&
    h(
      "div.tarot-aside",
      null,
      t("Set aside", "À l’écart"),
      h(
        "div.spread",
        null,
        cards.map((/** @type {string} */ code) => card(code)),
      ),
    )
  );
}

/** @param {Table} table */
export function scoreSheet(table) {
  const { sheet, scores, options } = table.view;
  if (!sheet) return null;
  const last = table.view.result ?? table.events.findLast(({ kind }) => kind === "scored");
  const rows = sheet.map((/** @type {any} */ row) =>
    h(
      "tr",
      { key: row.deal },
      h("th", { scope: "row" }, `${row.deal}. ${table.label(row.contract)}`),
      table.seats.map((seat) =>
        h("td", { class: { taking: seat === row.taker || seat === row.partner } }, signed(row.scores[seat])),
      ),
    ),
  );
  return [
    h(
      "table.tarot-sheet",
      null,
      h(
        "caption",
        null,
        t(
          `Deals played: ${sheet.at(-1)?.deal ?? 0} of ${options.deals}`,
          `Donnes jouées : ${sheet.at(-1)?.deal ?? 0} sur ${options.deals}`,
        ),
      ),
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("td"),
          table.seats.map((seat) => h("th", { scope: "col", title: table.name(seat) }, table.name(seat))),
        ),
      ),
      h("tbody", null, rows),
      h(
        "tfoot",
        null,
        h(
          "tr",
          null,
          h("th", { scope: "row" }, "Total"),
          table.seats.map((seat) => h("td", null, number(scores?.[seat] ?? 0))),
        ),
      ),
    ),
    last && [h("h3", null, t("The last deal", "La dernière donne")), reckoning(table, last)],
  ];
}
