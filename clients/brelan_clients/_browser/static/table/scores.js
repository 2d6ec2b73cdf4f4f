// The standings, the sheet of all the deals, the sum of one, and the last screen.

import { h } from "../page/dom.js";
import { listed, number, t } from "../page/language.js";
import { camps, conventions, worded } from "../plain/conventions.js";
import { avatar } from "./cloth.js";

/** @import {Viewpoint} from "../server/viewpoint.js" */
/** @import {Content} from "../page/dom.js" */
/** @import {ScoreRow} from "../plain/conventions.js" */

/** @param {Viewpoint} visit */
const wonEvent = ({ sureEvents }) => sureEvents.findLast(({ kind }) => kind === "won");

/** @param {Viewpoint} visit @returns {number[]} */
function winnersOf(visit) {
  const won = visit.view.phase === "finished" ? wonEvent(visit) : undefined;
  return conventions(visit).winners ?? [won?.seats ?? won?.seat ?? []].flat();
}

/** @param {Viewpoint} visit @param {number[]} seats */
const namesOf = (visit, seats) => listed(seats.map((seat) => visit.name(seat)));

/** The players or teams, best first. @param {Viewpoint} visit */
export function standings(visit) {
  const { scores } = visit.view;
  const winners = winnersOf(visit);
  const sign = conventions(visit).sheet?.lowest_wins ? -1 : 1;
  /** @param {number[]} camp */
  const won = (camp) => camp.some((seat) => winners.includes(seat));
  /** @param {number[]} camp */
  const merit = ([seat]) => sign * (scores?.[seat] ?? 0);
  const ranked = camps(visit).sort((a, b) => Number(won(b)) - Number(won(a)) || merit(b) - merit(a));
  return h(
    "ol.standings",
    null,
    ranked.map((camp) =>
      h(
        "li",
        { key: camp[0], class: { own: camp.includes(visit.seat ?? -1), winner: won(camp) } },
        camp.map((seat) => avatar(visit, seat)),
        h("bdi.grow", null, namesOf(visit, camp)),
        typeof scores?.[camp[0]] === "number" && h("b", null, number(scores[camp[0]])),
      ),
    ),
  );
}

/** The seats of each column of a sheet. A seat that was given up keeps its column. @param {Viewpoint} visit */
const columnsOf = (visit) => conventions(visit).teams ?? visit.view.players.map((_, seat) => [seat]);

/** @param {Viewpoint} visit */
function heading(visit) {
  const { teams } = conventions(visit);
  const usAndThem = teams?.length === 2 && teams.flat().includes(visit.seat ?? -1);
  const names = columnsOf(visit).map((seats) => {
    const full = namesOf(visit, seats);
    const ours = seats.includes(visit.seat ?? -1);
    const name = usAndThem ? (ours ? t("Us", "Nous") : t("Them", "Eux")) : full;
    return h("th", { scope: "col", title: full, class: { own: ours } }, h("bdi", null, name));
  });
  return h("thead", null, h("tr", null, h("td"), names));
}

/** @param {number | null} [points] */
const figure = (points = null) => h("td", { class: { nil: !points } }, points === null ? "" : number(points));

/** @param {Viewpoint} visit @param {Content} name @param {ScoreRow["scores"]} scores */
function line(visit, name, scores) {
  const figures = columnsOf(visit).map((_, column) => figure(scores[column]));
  return h("tr", null, h("th", { scope: "row" }, name), figures);
}

/** @param {Viewpoint} visit @param {ScoreRow[]} rows */
function sumByColumns(visit, rows) {
  const lines = rows.map(({ label, scores }) => line(visit, label && worded(visit, label), scores));
  return h(
    "table.score-sheet",
    { style: { "--columns": columnsOf(visit).length } },
    heading(visit),
    h("tbody", null, lines.slice(0, -1)),
    h("tfoot", null, lines.slice(-1)),
  );
}

/** A line for each player, and a column for each row of the sum. @param {Viewpoint} visit @param {ScoreRow[]} rows */
function sumByLines(visit, rows) {
  const titles = rows.map(({ label }) => h("th", { scope: "col" }, label && worded(visit, label)));
  const lines = columnsOf(visit).map((seats, column) =>
    h(
      "tr",
      { class: { own: seats.includes(visit.seat ?? -1) } },
      h("th", { scope: "row" }, h("bdi", null, namesOf(visit, seats))),
      rows.map(({ scores }) => figure(scores[column])),
    ),
  );
  return h(
    "table.score-sheet.by-lines",
    { style: { "--columns": rows.length } },
    rows.length > 1 && h("thead", null, h("tr", null, h("td"), titles)),
    h("tbody", null, lines),
  );
}

/** The sum of one deal, whichever way round is narrower. @param {Viewpoint} visit @param {{rows: ScoreRow[], title?: string | null}} sum */
export function reckoning(visit, { rows, title }) {
  const wide = columnsOf(visit).length > Math.max(2, rows.length);
  return h(
    "div.reckoning",
    null,
    title && h("h2", null, worded(visit, title)),
    wide ? sumByLines(visit, rows) : sumByColumns(visit, rows),
  );
}

/** A row for each deal, if the game keeps a sheet. @param {Viewpoint} visit */
export function scoreSheet(visit) {
  const { sheet } = conventions(visit);
  if (!sheet) return null;
  const { rows, first, goal, lowest_wins: lowest } = sheet;
  const terms = [
    goal && t("Played to {goal}.", "Partie en {goal}.", { goal: number(goal) }),
    lowest && t("The lowest score wins.", "Le score le plus bas gagne."),
  ].filter(Boolean);
  const totals = columnsOf(visit).map(([seat]) => visit.view.scores?.[seat] ?? null);
  const lines = rows.map(({ label, scores }, index) => {
    const deal = (first ?? 1) + index;
    return line(visit, label ? `${deal}. ${worded(visit, label)}` : deal, scores);
  });
  return h(
    "table.score-sheet",
    { class: { unlabelled: rows.every(({ label }) => !label) }, style: { "--columns": totals.length } },
    terms.length > 0 && h("caption", null, terms.join(" ")),
    heading(visit),
    h("tbody", null, lines),
    h("tfoot", null, line(visit, t("Total", "Total"), totals)),
  );
}

/** The game's own sentence, or one made from its winners. @param {Viewpoint} visit */
function verdictOf(visit) {
  const winners = winnersOf(visit);
  const names = namesOf(visit, winners);
  const usual =
    winners.length > 1 ? t("{names} win.", "{names} gagnent.", { names }) : t("{names} wins.", "{names} gagne.", { names });
  return wonEvent(visit)?.text ?? (winners.length > 0 && usual);
}

/** @param {Viewpoint} visit @param {Content} buttons @param {Content} more */
export function finalScreen(visit, buttons, more) {
  const verdict = verdictOf(visit);
  return h(
    "section.sheet",
    null,
    h(
      "div.panel.ending",
      null,
      h("h2", null, t("Game over", "Fin de la partie")),
      verdict && h("p.verdict", null, verdict),
      standings(visit),
      buttons,
      more,
    ),
  );
}
