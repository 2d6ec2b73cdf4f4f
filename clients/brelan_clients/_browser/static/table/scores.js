import { h } from "../page/dom.js";
import { link } from "../page/frame.js";
import { number, t } from "../page/language.js";
import { rematch } from "../host/table.js";
import { avatar } from "./cloth.js";

/** @import {Visit} from "../server/visit.js" */

/** The players, highest score first. @param {Visit} visit */
export function standings(visit) {
  const { scores, winners } = visit.view;
  const seats = visit.seats.toSorted((a, b) => (scores?.[b] ?? 0) - (scores?.[a] ?? 0));
  return h(
    "ol.standings",
    null,
    seats.map((seat) =>
      h(
        "li",
        {
          key: seat,
          class: { own: seat === visit.seat, winner: Array.isArray(winners) && winners.includes(seat) },
        },
        avatar(visit, seat),
        h("bdi.grow", null, visit.name(seat)),
        typeof scores?.[seat] === "number" && h("b", null, number(scores[seat])),
      ),
    ),
  );
}

/** @param {Visit} visit @param {import("../page/dom.js").Content} more */
export function finalScreen(visit, more) {
  const verdict = visit.events.findLast(({ kind }) => kind === "won");
  return h(
    "section.sheet",
    null,
    h(
      "div.panel.ending",
      null,
      h("h2", null, t("Game over", "Fin de la partie")),
      verdict && h("p.verdict", null, verdict.text),
      standings(visit),
      h(
        "div.buttons",
        null,
        link("a.button", undefined, {}, t("Back to the lobby", "Retour à l’accueil")),
        visit.hosting && h("button.primary", { onclick: () => rematch(visit) }, t("Rematch", "Revanche")),
      ),
      more,
    ),
  );
}
