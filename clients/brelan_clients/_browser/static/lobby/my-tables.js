// The running tables at which this player has a seat or is the host.

import { h } from "../page/dom.js";
import { link } from "../page/frame.js";
import { listed, t } from "../page/language.js";
import { tickets } from "../page/memory.js";
import { connection } from "../server/connection.js";
import { deviceButton } from "./other-device.js";

/** @import {Listing} from "../server/messages.js" */
/** @typedef {Pick<Listing, "table" | "game"> & Partial<Listing>} OwnTable */

/** @param {string} name */
export const titleOf = (name) => connection.games.find((game) => game.name === name)?.title ?? name;

/** @param {string} phase */
export function phaseInWords(phase) {
  return phase === "waiting" ? t("waiting", "en attente") : t("playing", "en cours");
}

/** The server knows the tables of our key. We may also hold tokens from before we had it. @param {Listing[]} ofKey @returns {OwnTable[]} */
export function ownTables(ofKey) {
  const byToken = tickets().filter(
    ({ code, player }) => player !== connection.playerId && !ofKey.some(({ table }) => table === code),
  );
  return [...ofKey, ...byToken.map(({ code, game }) => ({ table: code, game: game ?? "" }))];
}

/** @param {{table: string, game: string}} table @param {(string | undefined)[]} details @param {import("../page/dom.js").Content} buttons */
export function tableRow({ table, game }, details, buttons) {
  const words = details.filter(Boolean).join(" · ");
  return h(
    "li.row",
    { key: table },
    h(
      "div.grow",
      null,
      h("strong", null, titleOf(game)),
      " ",
      h("code", null, table),
      words && h("p.faint", null, words),
    ),
    buttons,
  );
}

/** @param {OwnTable} own */
function row(own) {
  const details = [own.phase && phaseInWords(own.phase), listed(own.players ?? [])];
  return tableRow(own, details, link("a.button.small.primary", own.table, {}, t("Go back", "Revenir")));
}

/** @param {OwnTable[]} tables */
export function myTables(tables) {
  return (
    tables.length > 0 && [
      h("div.heading", null, h("h2", null, t("Your tables", "Vos tables")), deviceButton()),
      h("ul.rows.own-tables", null, tables.map(row)),
    ]
  );
}
