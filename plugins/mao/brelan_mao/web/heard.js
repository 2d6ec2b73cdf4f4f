// The phrases and gestures that this table has met. They are learnt from its events, and from nothing else.

/** @import {Table, TableEvent} from "/brelan.js" */
/** @typedef {{kind: "phrase" | "gesture", words: string, weight: number, last: number}} Met */

const SHOWN = 12;
const KEPT = 80;
const LONGEST = 60;
/** What a penalty spells out is surely worth more than a remark. */
const CALLED = 4;
const RANK =
  "(?:10|[2-9]|ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king|as|deux|trois|quatre|cinq|sept|huit|neuf|dix|valet|dame|roi)";
const SUIT = "(?:spades|hearts|diamonds|clubs|pique|c(?:œ|oe)ur|carreau|tr[èe]fle)";
/** Ranks and suits have keys of their own, so "8 Knar" is kept as "Knar", and "8 of spades" not at all. */
const CARD_WORDS = new RegExp(`\\b${RANK} (?:of|de) ${SUIT}\\b|^${RANK}(?: |$)|^${SUIT}$`, "gi");

/** @param {string} words */
const plain = (words) =>
  words
    .toLowerCase()
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "");

export class Heard {
  /** In the order first met, so that a key stays where the thumb knows it. @type {Met[]} */
  #met = [];
  /** @type {WeakSet<TableEvent>} */
  #read = new WeakSet();
  #inPointOfOrder = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.shelf = `brelan:mao:${table.view.table}`;
    // After a reload the server sends only the latest events. Without storage, those have to do.
    try {
      this.#met = JSON.parse(sessionStorage.getItem(this.shelf) ?? "[]");
    } catch {}
  }

  /** @param {Met["kind"]} kind @param {string} line @param {number} weight */
  #note(kind, line, weight) {
    const parts =
      kind === "phrase"
        ? line.split(/[.,;!?]/).map((part) => part.trim().replace(CARD_WORDS, "").trim())
        : [line];
    for (const words of parts.filter((part) => plain(part) && part.length <= LONGEST)) {
      const known = this.#met.find((met) => met.kind === kind && plain(met.words) === plain(words));
      if (known) Object.assign(known, { weight: known.weight + weight, last: Date.now() });
      else this.#met.push({ kind, words, weight, last: Date.now() });
    }
  }

  /** @param {TableEvent} event @param {TableEvent[]} following */
  #learn(event, following) {
    const { kind, seat, reason, phrase } = event;
    if (kind === "point_of_order" || kind === "point_of_order_ended")
      this.#inPointOfOrder = kind === "point_of_order";
    if (kind === "did") this.#note("gesture", event.gesture, 1);
    if (kind === "penalty" && phrase)
      this.#note(reason === "forgot-to-do" ? "gesture" : "phrase", phrase, CALLED);
    if (kind !== "said" || this.#inPointOfOrder) return;
    const idle = following.some(
      (next) =>
        next.seat === seat &&
        (next.kind === "point_of_order" || ["talking", "swearing"].includes(next.reason)),
    );
    if (!idle) this.#note("phrase", event.words, 1);
  }

  /** @param {Met[]} among @param {number} count */
  #best(among, count) {
    const best = among
      .toSorted((a, b) => Math.min(b.weight, CALLED) - Math.min(a.weight, CALLED) || b.last - a.last)
      .slice(0, count);
    return among.filter((met) => best.includes(met));
  }

  #catchUp() {
    const fresh = this.table.events.filter((event) => !this.#read.has(event));
    if (fresh.length === 0) return;
    fresh.forEach((event, index) => {
      this.#read.add(event);
      this.#learn(event, fresh.slice(index + 1, index + 3));
    });
    this.#met = this.#best(this.#met, KEPT);
    try {
      sessionStorage.setItem(this.shelf, JSON.stringify(this.#met));
    } catch {}
  }

  /** @param {Met["kind"]} kind */
  all(kind) {
    this.#catchUp();
    return this.#best(
      this.#met.filter((met) => met.kind === kind),
      SHOWN,
    ).map(({ words }) => words);
  }
}
