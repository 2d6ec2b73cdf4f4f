// This player's finished games. A result is kept for good, and its table only for a while.

import { replayOf } from "../page/address.js";
import { h } from "../page/dom.js";
import { link } from "../page/frame.js";
import { language, listed, number, t } from "../page/language.js";
import { complain } from "../page/notices.js";
import { connection } from "../server/connection.js";
import { tableRow } from "./my-tables.js";

/** @import {GameResult, Listing} from "../server/messages.js" */

const IN_SIGHT = 2;

/** How it ended for this player. @param {GameResult} result */
function outcome({ players, played_out: playedOut }) {
  const own = players.find(({ id }) => id === connection.playerId);
  if (!playedOut) return t("ended by the host", "arrêtée par l’hôte");
  if (!own) return "";
  const fields = { rank: own.rank, count: players.length };
  const isWin = own.rank === 1 && players.some(({ rank }) => rank > 1);
  const place = isWin ? t("won", "gagnée") : t("place {rank} of {count}", "place {rank} sur {count}", fields);
  return own.score === undefined ? place : `${place} (${number(own.score)})`;
}

/** @param {GameResult} result */
function details(result) {
  const day = new Date(1000 * result.finished_at).toLocaleDateString(language, { dateStyle: "medium" });
  const ranked = result.players.toSorted((a, b) => a.rank - b.rank);
  return [day, outcome(result), listed(ranked.map(({ name }) => name))];
}

/** @param {string} code */
const buttons = (code) =>
  h(
    "div.row",
    null,
    link("a.button.small", code, {}, t("Scores", "Scores")),
    link("a.button.small", replayOf(code), {}, t("Replay", "Revoir")),
  );

export class PastGames {
  /** @type {GameResult[]} */
  #results = [];
  /** @type {number | undefined} */
  #next;
  /** The finished tables that the server still keeps. @type {Listing[]} */
  #kept = [];
  /** Those that it kept when the results were read. @type {string | undefined} */
  #readFor;

  /** The results are read again only when another game has finished. @param {Listing[]} own */
  async follow(own) {
    this.#kept = own.filter(({ phase }) => phase === "finished");
    const codes = this.#kept.map(({ table }) => table).sort().join();
    const page = codes !== this.#readFor && (await connection.request("results").catch(() => null));
    if (!page) return;
    this.#readFor = codes;
    this.#results = page.results;
    this.#next = page.next;
  }

  async #readMore() {
    const before = this.#next;
    const page = await connection.request("results", { before }).catch(complain);
    if (!page || before !== this.#next) return;
    this.#results = [...this.#results, ...page.results];
    this.#next = page.next;
  }

  #rows() {
    const results = this.#results;
    // A code may have served an earlier table too.
    const isKept = (/** @type {GameResult} */ result) =>
      this.#kept.some(({ table }) => table === result.table) &&
      result === results.find(({ table }) => table === result.table);
    const withoutResult = this.#kept.filter(({ table }) => !results.some((result) => result.table === table));
    return [
      ...results.map((result) => tableRow(result, details(result), isKept(result) && buttons(result.table))),
      ...(this.#next ? [] : withoutResult).map((kept) => tableRow(kept, [listed(kept.players)], buttons(kept.table))),
    ];
  }

  /** @param {import("../page/dom.js").Content} tools beside the heading */
  draw(tools) {
    const rows = this.#rows();
    const older = rows.slice(IN_SIGHT);
    return (
      rows.length > 0 && [
        h("div.heading", null, h("h2", null, t("Your past games", "Vos parties passées")), tools),
        h("ul.rows.past-games", null, rows.slice(0, IN_SIGHT)),
        older.length > 0 &&
          h(
            "details",
            null,
            h("summary", null, t("Older games", "Parties plus anciennes")),
            h("ul.rows.past-games", null, older),
            this.#next && h("button.small", { onclick: () => this.#readMore() }, t("Show more", "Voir plus")),
          ),
      ]
    );
  }
}
