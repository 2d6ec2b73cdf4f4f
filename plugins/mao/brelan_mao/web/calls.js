// The penalties' calls, shown one after another with the card that each concerns. The last one stays.

import { card, h, redraw, t } from "/brelan.js";

/** @import {Table, TableEvent} from "/brelan.js" */

const SHORTEST_MS = 2500;
const MS_PER_LETTER = 50;
/** With more calls waiting than this, each gets half the time, or the cloth would fall behind the game. */
const HURRIED_FROM = 4;

export class Calls {
  /** The call being read, then those that wait. @type {TableEvent[]} */
  #queue = [];
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Every call that the page knows of, oldest first. */
  get past() {
    return this.table.events.filter(({ kind }) => kind === "penalty");
  }

  /** @param {TableEvent} event */
  notice(event) {
    if (event.kind !== "penalty") return;
    this.#queue.push(event);
    if (this.#queue.length === 1) this.#time();
  }

  #time() {
    clearTimeout(this.#timer);
    if (this.#queue.length === 0) return;
    const toRead = SHORTEST_MS + MS_PER_LETTER * this.#queue[0].call.length;
    this.#timer = setTimeout(() => this.#next(), this.#queue.length > HURRIED_FROM ? toRead / 2 : toRead);
  }

  #next() {
    this.#queue.shift();
    this.#time();
    redraw();
  }

  /** A card that was refused is named by the event before its penalty. @param {TableEvent} call */
  #cardOf(call) {
    const { events } = this.table;
    const before = events[events.indexOf(call) - 1];
    return call.card ?? (before?.kind === "returned" && before.seat === call.seat ? before.card : undefined);
  }

  /** @param {TableEvent} call */
  words(call) {
    const concerned = this.#cardOf(call);
    return [
      concerned && card(concerned, { key: concerned }),
      h(
        "span.mao-call-words",
        null,
        h("bdi", null, this.table.name(call.seat)),
        call.cards > 0 && h("b", null, `\u00a0+${call.cards}`),
        " ",
        call.call.replace(/ (?=[!?:;»])/g, "\u00a0"),
      ),
    ];
  }

  /** @param {() => void} lookBack opens the list of past calls */
  draw(lookBack) {
    const call = this.#queue[0] ?? this.table.events.findLast(({ kind }) => kind === "penalty");
    // An empty caption keeps its place, so that the first call moves nothing.
    if (!call) return h("span");
    const waiting = this.#queue.length - 1;
    return h(
      "button.mao-call",
      {
        key: this.past.indexOf(call),
        class: { fresh: this.#queue.length > 0 },
        onclick: () => (waiting > 0 ? this.#next() : lookBack()),
      },
      this.words(call),
      waiting > 0 && h("span.badge", null, t("{waiting} more", "encore {waiting}", { waiting })),
    );
  }
}
