// The table of a game that the page has never heard of, made from its view alone.

import { card } from "../cards/card.js";
import { isCard } from "../cards/names.js";
import { h } from "../page/dom.js";
import { listed, number, t } from "../page/language.js";

/** @import {Visit} from "../server/visit.js" */
/** @import {Content} from "../page/dom.js" */

/** The keys that the protocol defines, which have their own places on the page. */
const PLACED = new Set(
  "table game preset capacity players options paused practice rematch rules next_rules phase turn counts scores piles hand actions seat summary".split(
    " ",
  ),
);
const PILE_SHOWN = 8;

/** @param {Visit} visit @param {string} key @param {any} value @returns {Content} */
function shown(visit, key, value) {
  if (Array.isArray(value))
    return value.length
      ? h(
          "span.values",
          null,
          value.map((item) => h("span.value", null, shown(visit, key, item))),
        )
      : "–";
  if (value === null) return "–";
  if (typeof value === "object") {
    return Object.entries(value).map(([name, part]) =>
      h("span.part", null, h("small", null, visit.label(name)), " ", shown(visit, name, part)),
    );
  }
  if (typeof value === "boolean") return value ? t("Yes", "Oui") : t("No", "Non");
  if (typeof value === "number")
    return /^(seats?|dealer|winners?)$/.test(key) && value in visit.view.players
      ? visit.name(value)
      : number(value);
  return isCard(value)
    ? card(value)
    : visit.game && Object.hasOwn(visit.game.labels, value)
      ? visit.label(value)
      : value;
}

/** The game's own view keys. One with a `summary` says there what matters, and labels whatever else should show. @param {Visit} visit */
function ownKeys({ view, game }) {
  const keys = Object.keys(view).filter((key) => !PLACED.has(key) && (!view.summary || game?.labels[key]));
  return keys.sort((a, b) => Number(Array.isArray(view[a])) - Number(Array.isArray(view[b])));
}

/** @param {Visit} visit @param {string} key */
const perSeat = (visit, key) => Boolean(visit.game?.per_seat?.includes(key));

/** @param {Visit} visit @param {number} seat */
export function badges(visit, seat) {
  const keys = (visit.game?.per_seat ?? []).filter((key) => (visit.view[key]?.[seat] ?? null) !== null);
  return keys.map((key) =>
    h("span.badge", null, visit.label(key), " ", h("b", null, shown(visit, key, visit.view[key][seat]))),
  );
}

/** @param {Visit} visit @param {string[]} news what has just happened to no seat in particular */
export function centre(visit, news) {
  const { view, events } = visit;
  /** @param {string} code */
  const origin = (code) => `seat-${events.findLast((event) => event.card === code)?.seat}`;
  const piles = Object.entries(view.piles ?? {}).map(([name, cards]) =>
    h(
      "figure.pile",
      { key: name },
      h(
        "div.spread",
        { "data-spot": name },
        cards.length === 0 && h("span.card-place"),
        cards.slice(-PILE_SHOWN).map((code) => card(code, { from: origin(code) })),
      ),
      h("figcaption", null, visit.label(name)),
    ),
  );
  const facts = ownKeys(visit).filter((key) => !perSeat(visit, key));
  return h(
    "div.plain-table",
    { class: { busy: piles.length + facts.length > 2 } },
    piles.length > 0 && h("div.piles", null, piles),
    facts.length > 0 &&
      h(
        "dl.facts",
        null,
        facts.map((key) =>
          h(
            "div.fact",
            { key },
            h("dt", null, visit.label(key)),
            h("dd", null, shown(visit, key, view[key])),
          ),
        ),
      ),
    [view.summary ?? []].flat().map((line) => h("p.summary", null, String(line))),
    h("p.news", { "aria-hidden": true }, news.join(" ")),
  );
}

/** @param {Visit} visit */
export function status(visit) {
  const { turn, phase } = visit.view;
  const stage = phase === "playing" ? "" : `${visit.label(phase)} · `;
  if (visit.seat !== null && turn.includes(visit.seat)) return stage + t("Your turn", "À vous");
  const names = listed(turn.map((seat) => visit.name(seat)));
  return turn.length > 0 ? stage + t(`Waiting for ${names}`, `On attend ${names}`) : visit.label(phase);
}

/** What a player does without a card shows at their seat. @param {import("../brelan.js").Table} table @param {import("../brelan.js").TableEvent} event */
export function event(table, { kind, seat, card, words, text }) {
  if (typeof seat !== "number" || kind === "chat" || card) return;
  if (typeof words === "string") table.bubble(seat, words);
  else table.bubble(seat, text, "aside");
}
