// A finished game, fetched page by page, as the moments that a replay steps through.

import { redraw } from "../page/dom.js";
import { ticket } from "../page/memory.js";
import { connection, pause, refusedFor } from "../server/connection.js";
import { merged } from "../server/viewpoint.js";
import { endedByMove } from "../table/last-look.js";

/** @import {Listing, TableEvent, View} from "../server/messages.js" */
/** @typedef {{step: number, at: number, events: TableEvent[], view?: View, seats?: {seat: number}[], full?: boolean}} Step */
/**
 * @typedef {object} Moment
 * @property {number} step
 * @property {number} at in seconds
 * @property {number} told how many of the recording's events have happened
 * @property {View | null} view the spectators'. Null where the game can no longer be run again
 * @property {Partial<View>[]} seats what each saw besides
 * @property {boolean} lastMove whether the cloth is to be shown, although the game is over
 */

/** docs/views.md has this convention. */
const DEAL_KINDS = ["new_deal", "deal"];
/** A step that changes only these, and tells nothing, is not worth a stop. */
const IN_PASSING = ["typing", "players"];
const PATIENCE_MS = 500;

export class Recording {
  /** @type {Moment[]} */
  moments = [];
  /** @type {TableEvent[]} */
  events = [];
  /** The first moment of each deal. @type {number[]} */
  deals = [];
  game = "";
  /** Whether it has every seat's cards, as it does for those who played. */
  open = false;
  /** @type {"coming" | "whole" | "failed"} */
  state = "coming";
  trouble = "";
  #dropped = false;
  /** @type {Pick<Moment, "view" | "seats">} */
  #latest = { view: null, seats: [] };

  /** @param {string} code @param {() => void} onPage */
  constructor(code, onPage) {
    this.code = code;
    const { token, host } = ticket(code);
    this.token = token ?? host;
    this.#fetch(onPage)
      .then(() => (this.state = "whole"))
      .catch((/** @type {Error} */ error) => {
        this.state = "failed";
        this.trouble = error.message;
      })
      .then(redraw);
  }

  drop() {
    this.#dropped = true;
  }

  /** @param {string} type @param {object} fields */
  async #ask(type, fields) {
    for (;;) {
      try {
        return await connection.insist(type, fields);
      } catch (error) {
        if (this.#dropped || !refusedFor(error, "rate_limited")) throw error;
        await pause(PATIENCE_MS);
      }
    }
  }

  /** @param {number} after */
  #page(after) {
    return this.#ask("replay", { table: this.code, token: this.token, open: this.open, views: true, after });
  }

  /** A token that we hold may have been replaced since, and then we are a spectator. */
  async #firstPage() {
    /** @type {{tables: Listing[]}} */
    const own = await this.#ask("my_tables", {});
    this.open = Boolean(this.token) || own.tables.some(({ table }) => table === this.code);
    return this.#page(0).catch((error) => {
      if (!this.open || !refusedFor(error, "unauthorized")) throw error;
      this.open = false;
      return this.#page(0);
    });
  }

  /** @param {() => void} onPage */
  async #fetch(onPage) {
    for (let page = await this.#firstPage(); !this.#dropped; page = await this.#page(page.next)) {
      this.game = page.game;
      for (const step of page.steps) this.#add(step);
      onPage();
      if (page.next === undefined) return;
    }
  }

  /** @param {Step} step */
  #add({ step, at, events, view: changes, seats: ownChanges = [], full }) {
    const before = this.#latest.view;
    const view = changes ? merged(full ? {} : (before ?? {}), changes) : null;
    const seats = full ? [] : [...this.#latest.seats];
    for (const own of ownChanges) seats[own.seat] = merged(seats[own.seat] ?? {}, own);
    this.#latest = { view, seats };
    this.events.push(...events);
    const isNews = events.length > 0 || Object.keys(changes ?? {}).some((key) => !IN_PASSING.includes(key));
    const wasOver = this.moments.at(-1)?.view?.phase === "finished";
    if (!isNews || view?.phase === "waiting" || wasOver) return;
    if (events.some(({ kind }) => DEAL_KINDS.includes(kind))) this.deals.push(this.moments.length);
    const moment = { step, at, told: this.events.length, view, seats, lastMove: false };
    const lastMove = Boolean(before && view && endedByMove(events, before, view));
    // Each remark has a moment to itself, as a phone has room for only one.
    const remarked = events.flatMap(({ remark }, place) => (remark ? [moment.told - events.length + place] : []));
    for (const told of remarked.slice(1)) this.moments.push({ ...moment, told, lastMove });
    if (lastMove) this.moments.push({ ...moment, lastMove });
    this.moments.push(moment);
  }

  /** What the best bot would have done. @param {number} seat @param {number} step @returns {Promise<{action: object, text: string}>} */
  hint(seat, step) {
    return connection.request("replay_hint", { table: this.code, token: this.token, seat, step });
  }
}
