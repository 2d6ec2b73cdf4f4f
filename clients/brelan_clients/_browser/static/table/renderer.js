// A game's own renderer: loading it, and falling back on the generic table when it fails.

import { redraw } from "../page/dom.js";
import { t } from "../page/language.js";
import { toast } from "../page/notices.js";

/** @import {Cover, Parts, Table} from "../brelan.js" */
/** @typedef {{default?: (table: Table) => Parts, cover?: () => Cover}} Renderer */

/** @type {Map<string, Renderer | null>} */
const loaded = new Map();

/** The game's renderer: empty if it has none, and null while it loads. @param {import("../server/messages.js").Game} game */
export function loadRenderer({ renderer }) {
  if (!renderer) return /** @type {Renderer} */ ({});
  if (!loaded.has(renderer)) {
    loaded.set(renderer, null);
    import(renderer)
      .catch((error) => (console.error(error), {}))
      .then((module) => loaded.set(renderer, module))
      .then(redraw);
  }
  return loaded.get(renderer) ?? null;
}

/** @param {import("../server/messages.js").Game} game */
export function coverOf(game) {
  try {
    const cover = loadRenderer(game)?.cover?.();
    return cover && { blurb: cover.blurb, cards: cover.cards.slice(0, 3).map(String) };
  } catch (error) {
    console.error(error);
    return undefined;
  }
}

/** The renderer's parts, until one of them throws. */
export class GuardedParts {
  /** @type {Parts} */
  parts = {};

  /** @param {Renderer} renderer @param {Table} table */
  constructor(renderer, table) {
    this.guard(() => (this.parts = renderer.default?.(table) ?? {}));
  }

  /** @template T @param {(parts: Parts) => T} use @returns {T | undefined} */
  guard(use) {
    try {
      return use(this.parts);
    } catch (error) {
      console.error(error);
      this.parts = {};
      toast(
        t(
          "This game’s own table failed. Here is the plain one.",
          "La table propre à ce jeu a échoué. Voici la table simple.",
        ),
        true,
      );
      return undefined;
    }
  }
}
