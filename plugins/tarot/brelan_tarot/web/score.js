// The sum of one deal, line by line down to each player's score, and the sheet of them all.

import { card, h, listed, number, t } from "/brelan.js";

/** @import {Content, Table} from "/brelan.js" */
/** @typedef {Record<string, any>} Result the `scored` event */
/** @typedef {{label: string, points: number, multiplied: boolean}} Bonus */

/** About as many as fit across the sheet on a phone. */
const LETTERS_ACROSS = 30;

/** @param {number} points */
const signed = (points) => h("span", { class: { gain: points > 0, loss: points < 0 } }, number(points, true));

/** @param {Content} title @param {Content} working @param {Content} figure */
const line = (title, working, figure) =>
  h("tr", null, h("th", { scope: "row" }, title), h("td.working", null, working), h("td", null, figure));

/** The names of the taker and their partner. @param {Table} table @param {Result} result */
const takers = (table, { taker, partner }) =>
  listed([taker, partner].filter((seat) => typeof seat === "number").map(table.name));

/** @param {string} label @param {boolean} made */
const verdict = (label, made) =>
  made ? t("{label} made", "{label} réussie", { label }) : t("{label} lost", "{label} chutée", { label });

/** From the card points to the deal's value. @param {Result} result */
function sum(result) {
  const { label, made, points, target, base, margin, multiplier, value } = result;
  /** @type {Bonus[]} */
  const bonuses = result.bonuses;
  const before = bonuses.filter(({ multiplied }) => multiplied);
  const after = bonuses.filter(({ multiplied }) => !multiplied);
  const subtotal = before.reduce((total, bonus) => total + bonus.points, base + margin);
  const rounded = Number.isInteger(points) ? "" : t(", rounded", ", arrondi");
  /** @param {Bonus} bonus */
  const bonusLine = (bonus) => line(bonus.label, null, number(bonus.points, true));
  return h(
    "table.tarot-sum",
    null,
    h(
      "tbody",
      null,
      line(
        made ? t("Contract made", "Contrat réussi") : t("Contract lost", "Contrat chuté"),
        null,
        number(base, true),
      ),
      line(
        made ? t("Points over", "Points de gain") : t("Points short", "Points de chute"),
        `${number(points)} − ${target}${rounded}`,
        number(margin, true),
      ),
      before.map(bonusLine),
    ),
    h(
      "tbody",
      null,
      line(label, `${number(subtotal)} × ${multiplier}`, number(subtotal * multiplier, true)),
      after.map(bonusLine),
    ),
    h("tfoot", null, line(t("Value of the deal", "Valeur de la donne"), null, signed(value))),
  );
}

/** From the deal's value to each player's score. @param {Table} table @param {Result} result */
function shares(table, { taker, partner, value, payments, scores }) {
  const others = table.seats.length - 1;
  const takerShares = typeof partner === "number" ? others - 2 : others;
  /** @param {number} seat */
  const share = (seat) => {
    const paid = payments.map((/** @type {any} */ one) => (one.seat === seat ? others : -1) * one.points);
    const terms = paid.map(
      (/** @type {number} */ points) => ` ${points < 0 ? "−" : "+"} ${Math.abs(points)}`,
    );
    const own =
      seat === taker ? `${number(value)} × ${takerShares}` : number(seat === partner ? value : -value);
    const side = seat === partner ? t("partner", "appelé") : t("defence", "défense");
    return line(
      [
        h("bdi", null, table.name(seat)),
        " ",
        h("small", null, seat === taker ? t("taker", "preneur") : side),
      ],
      (seat === taker || terms.length > 0) && own + terms.join(""),
      signed(scores[seat]),
    );
  };
  const place = (/** @type {number} */ seat) => (seat === taker ? 0 : seat === partner ? 1 : 2);
  const each = number(Math.abs(value));
  return [
    h(
      "p",
      null,
      value < 0
        ? t("The taker’s side pays {each} to each defender.", "L’attaque paie {each} à chaque défenseur.", { each })
        : t("Each defender pays {each} to the taker’s side.", "Chaque défenseur paie {each} à l’attaque.", { each }),
      payments.map((/** @type {any} */ { label, seat, points }) =>
        t(
          " {label}: {name} gets {points} from each.",
          " {label} : {name} reçoit {points} de chacun.",
          { label, name: table.name(seat), points },
        ),
      ),
    ),
    h(
      "table.tarot-shares",
      null,
      h("tbody", null, table.seats.toSorted((a, b) => place(a) - place(b)).map(share)),
    ),
  ];
}

/** The cards that lay aside, while the log still holds that deal. @param {Table} table @param {number} deal */
function aside(table, deal) {
  /** @type {string[]} */
  const cards = table.events.findLast((event) => event.kind === "scored" && event.deal === deal)?.aside ?? [];
  const drawn = cards.map((code) => card(code));
  return (
    drawn.length > 0 && h("div.tarot-aside", null, t("Set aside", "À l’écart"), h("div.spread", null, drawn))
  );
}

/** @param {Table} table @param {Result} result */
export function reckoning(table, result) {
  const { label, made, points, target, bouts } = result;
  const side = takers(table, result);
  const held = [t("0 bouts", "0 bout"), t("1 bout", "1 bout")][bouts] ?? t("{bouts} bouts", "{bouts} bouts", { bouts });
  return h(
    "div.tarot-reckoning",
    null,
    h("h2", { class: { gain: made, loss: !made } }, verdict(label, made)),
    h(
      "p",
      null,
      t(
        "{side}: {points} points, {target} needed with {held}.",
        "{side} : {points} points, pour {target} avec {held}.",
        { side, points: number(points), target, held },
      ),
    ),
    sum(result),
    shares(table, result),
    aside(table, result.deal),
  );
}

/** A deal's title has a line of its own, which leaves the whole width to five names. @param {Table} table @param {Result} row */
function sheetRow(table, row) {
  const title = `${row.deal}. ${verdict(table.label(row.contract), row.made)} · ${takers(table, row)}`;
  const cells = table.seats.map((seat) =>
    h("td", { class: { taking: seat === row.taker || seat === row.partner } }, signed(row.scores[seat])),
  );
  return h(
    "tbody",
    { key: row.deal },
    h("tr", null, h("th", { scope: "rowgroup", colspan: cells.length }, title)),
    h("tr", null, cells),
  );
}

/** @param {Table} table */
export function scoreSheet(table) {
  const { sheet, scores, options } = table.view;
  if (!sheet) return null;
  const last = table.view.result ?? table.events.findLast(({ kind }) => kind === "scored");
  const played = sheet.at(-1)?.deal ?? 0;
  const names = table.seats.map((seat) => h("th", { scope: "col" }, h("bdi", null, table.name(seat))));
  const staggered = table.seats.some((seat) => table.name(seat).length * names.length > LETTERS_ACROSS);
  const totals = table.seats.map((seat) => h("td", null, number(scores?.[seat] ?? 0)));
  return [
    h(
      "table.tarot-sheet",
      { class: { staggered } },
      h(
        "caption",
        null,
        t(
          "Deals played: {played} of {deals}",
          "Donnes jouées : {played} sur {deals}",
          { played, deals: options.deals },
        ),
      ),
      h("thead", null, h("tr", null, names)),
      sheet.map((/** @type {Result} */ row) => sheetRow(table, row)),
      h(
        "tfoot",
        null,
        h("tr", null, h("th", { scope: "rowgroup", colspan: names.length }, t("Total", "Total"))),
        h("tr", null, totals),
      ),
    ),
    last && [h("h3", null, t("The last deal", "La dernière donne")), reckoning(table, last)],
  ];
}
