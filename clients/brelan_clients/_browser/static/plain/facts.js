// The keys of a view that follow no convention, each under its label.

import { card } from "../cards/card.js";
import { isCard } from "../cards/names.js";
import { h } from "../page/dom.js";
import { number, t } from "../page/language.js";
import { conventions } from "./conventions.js";

/** @import {Viewpoint} from "../server/viewpoint.js" */
/** @import {Content} from "../page/dom.js" */

/** The keys that the protocol defines, which have their own places on the page. */
const PLACED = new Set(
  "table game preset capacity players options paused practice rematch table_locked risks rules next_rules phase turn counts scores hand actions seat summary".split(
    " ",
  ),
);

/** @param {Viewpoint} visit @param {string} key @param {any} value @returns {Content} */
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

/** The game's own view keys. One with a `summary` says there what matters, and labels whatever else should show. @param {Viewpoint} visit */
function ownKeys(visit) {
  const { view, game } = visit;
  const drawn = (/** @type {string} */ key) =>
    PLACED.has(key) || key in conventions(visit) || game?.per_seat?.includes(key);
  const keys = Object.keys(view).filter((key) => !drawn(key) && (!view.summary || game?.labels[key]));
  return keys.sort((a, b) => Number(Array.isArray(view[a])) - Number(Array.isArray(view[b])));
}

/** @param {Viewpoint} visit */
export function facts(visit) {
  const drawn = ownKeys(visit).map((key) =>
    h(
      "div.fact",
      { key },
      h("dt", null, visit.label(key)),
      h("dd", null, shown(visit, key, visit.view[key])),
    ),
  );
  return drawn.length > 0 && h("dl.facts", null, drawn);
}

/** A seat's value for each key in the game's `per_seat`. @param {Viewpoint} visit @param {number} seat */
export function seatFacts(visit, seat) {
  const keys = (visit.game?.per_seat ?? []).filter((key) => (visit.view[key]?.[seat] ?? null) !== null);
  return keys.map((key) =>
    h("span.badge", null, visit.label(key), " ", h("b", null, shown(visit, key, visit.view[key][seat]))),
  );
}
