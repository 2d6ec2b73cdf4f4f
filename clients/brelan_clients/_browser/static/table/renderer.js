// A game's own renderer: loading it, and falling back on the generic table when it fails.

import { redraw } from "../page/dom.js";
import { retryDelay } from "../page/files.js";
import { t } from "../page/language.js";
import { toast } from "../page/notices.js";

/** @import {Cover, Parts, Table} from "../brelan.js" */
/** @typedef {{default?: (table: Table) => Parts, cover?: () => Cover}} Renderer */

const PATIENCE_MS = 4000;
/** The generic table stands in for a renderer that does not exist, has yet to arrive, or cannot run. */
const NONE = /** @type {Renderer} */ ({});
const LATE = /** @type {Renderer} */ ({});
const BROKEN = /** @type {Renderer} */ ({});

/** @type {Map<string, Renderer | null>} */
const loaded = new Map();

/** The game's renderer, or a stand-in until it arrives; at first, null. @param {import("../server/messages.js").Game} [game] */
export function loadRenderer(game) {
  const address = game?.renderer;
  if (!address) return NONE;
  if (!loaded.has(address)) {
    loaded.set(address, null);
    setTimeout(() => loaded.get(address) || settle(address, LATE), PATIENCE_MS);
    insist(address, 0);
  }
  return loaded.get(address) ?? null;
}

/** @param {string} address @param {Renderer} renderer */
function settle(address, renderer) {
  loaded.set(address, renderer);
  redraw();
}

/** @param {string} address @param {number} failures */
async function insist(address, failures) {
  // A browser remembers that a module failed, and any of the renderer's may be the one. So each try asks for
  // them all under a new name: the server takes /games/NAME~2/ for /games/NAME/.
  const fresh = failures ? address.replace(/\/[^/]*$/, `~${failures}$&`) : address;
  try {
    settle(address, await import(fresh));
  } catch (error) {
    // Browsers word it differently, but each speaks of a module that it could not fetch.
    if (error instanceof TypeError && /imported module|module script/.test(error.message)) {
      setTimeout(() => insist(address, failures + 1), retryDelay(failures));
    } else {
      console.error(error);
      settle(address, BROKEN);
    }
  }
}

function sayFailed() {
  toast(
    t(
      "This game’s own table failed. Here is the plain one.",
      "La table propre à ce jeu a échoué. Voici la table simple.",
    ),
    true,
  );
}

function sayLate() {
  toast(
    t(
      "This game’s own table has not loaded yet. Here is the plain one, while we try again.",
      "La table propre à ce jeu n’est pas encore chargée. Voici la table simple, en attendant.",
    ),
  );
}

/** A game's tile in the lobby: its own, or else its renderer's. @param {import("../server/messages.js").Game} game @returns {Cover} */
export function coverOf(game) {
  const own = {
    blurb: game.blurb ?? "",
    cards: game.cover?.length ? game.cover.slice(0, 3) : ["?", "?", "?"],
  };
  if (game.cover?.length) return own;
  try {
    const cover = loadRenderer(game)?.cover?.();
    return cover ? { blurb: cover.blurb, cards: cover.cards.slice(0, 3).map(String) } : own;
  } catch (error) {
    console.error(error);
    return own;
  }
}

/** The renderer's parts, until one of them throws. */
export class GuardedParts {
  /** @type {Parts} */
  parts = {};

  /** @param {Renderer} renderer @param {Table} table */
  constructor(renderer, table) {
    this.renderer = renderer;
    if (renderer === LATE) sayLate();
    if (renderer === BROKEN) sayFailed();
    this.guard(() => (this.parts = renderer.default?.(table) ?? {}));
  }

  /** @template T @param {(parts: Parts) => T} use @returns {T | undefined} */
  guard(use) {
    try {
      return use(this.parts);
    } catch (error) {
      console.error(error);
      this.parts = {};
      sayFailed();
      return undefined;
    }
  }
}
