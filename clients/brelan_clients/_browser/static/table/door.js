// The screens of a visitor who is not at the table: on the way in, at the door, or put out.

import { h } from "../page/dom.js";
import { findingTheTable, link, lonePanel, nameField } from "../page/frame.js";
import { listed, t } from "../page/language.js";

/** @import {Visit} from "../server/visit.js" */

/** @param {Visit} visit */
function whyNoSeat({ view }) {
  if (view.phase === "finished") return t("The game is over.", "La partie est finie.");
  if (view.table_locked) return t("The host has locked this table.", "L’hôte a verrouillé cette table.");
  return t(
    "No seat is free. The host can give you a bot’s.",
    "Aucune place n’est libre. L’hôte peut vous donner celle d’un robot.",
  );
}

/** @param {Visit} visit */
function door(visit) {
  const { canSit, entry } = visit;
  const names = listed(visit.seats.map((seat) => visit.name(seat)));
  return lonePanel(
    visit.game?.title ?? visit.view.game,
    h("p.faint", null, t("Table {code}", "Table {code}", { code: visit.code }), names && ` · ${names}`),
    visit.trouble && h("p.trouble", { role: "alert" }, visit.trouble),
    entry.invitedTo &&
      h(
        "p",
        null,
        t(
          "This link opens {name}’s seat, with its cards. The table will see that you sat down.",
          "Ce lien ouvre la place de {name}, avec ses cartes. La table verra que vous l’avez prise.",
          { name: entry.invitedTo },
        ),
      ),
    h(
      "form.stack",
      { onsubmit: () => (canSit ? visit.sit() : visit.watch()) },
      nameField({ required: canSit, mounted: (/** @type {HTMLElement} */ input) => input.focus() }),
      !canSit && h("p", null, whyNoSeat(visit)),
      h(
        "div.buttons",
        null,
        h(
          "button",
          { type: canSit ? "button" : "submit", onclick: canSit && (() => visit.watch()) },
          t("Watch", "Regarder"),
        ),
        canSit && h("button.primary", null, t("Sit down", "S’asseoir")),
      ),
    ),
  );
}

/** @param {Visit} visit */
export function outside(visit) {
  if (visit.state === "door") return door(visit);
  if (visit.state !== "shut" && visit.state !== "unseated") return findingTheTable();
  return lonePanel(
    t("Table {code}", "Table {code}", { code: visit.code }),
    h("p", { role: "alert" }, visit.trouble),
    visit.state === "unseated"
      ? [
          h("button.primary", { onclick: () => visit.comeBack() }, t("Go back in", "Revenir à la table")),
          visit.canSit &&
            h(
              "button",
              { onclick: () => visit.sit({ another: true }) },
              t("Take another seat", "Prendre une autre place"),
            ),
        ]
      : visit.entry.keptOut && h("button", { onclick: () => visit.comeBack() }, t("Try again", "Réessayer")),
    link("a.button", undefined, {}, t("Back to the lobby", "Retour à l’accueil")),
  );
}
