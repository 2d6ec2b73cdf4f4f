// What one viewer knows of a table at one moment, be it live or in a replay.

import { spelt, t } from "../page/language.js";
import { connection } from "./connection.js";

/** @import {TableEvent, View} from "./messages.js" */

export const EVENTS_KEPT = 300;

/** A view after some changes, in which null takes a key away. @param {object} view @param {object} changes */
export function merged(view, changes) {
  const entries = Object.entries({ ...view, ...changes });
  return /** @type {View} */ (Object.fromEntries(entries.filter(([, value]) => value !== null)));
}

export class Viewpoint {
  /** @type {View} */
  view = { phase: "", players: [], turn: [], options: {}, capacity: 0 };
  /** @type {TableEvent[]} */
  events = [];
  /** How many events this viewer has been shown in all. */
  seq = 0;

  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  /** The events that the cloth may be drawn from. Only the log has those that may have been undone. */
  get sureEvents() {
    return this.events;
  }

  /** @returns {number | null} */
  get seat() {
    return this.view.seat ?? null;
  }

  get game() {
    return connection.games.find(({ name }) => name === this.view.game);
  }

  /** The seats that have a player. */
  get seats() {
    return this.view.players.flatMap((player, seat) => (player.gone ? [] : [seat]));
  }

  /** Whether everyone else is a bot. */
  get alone() {
    return (
      this.seat !== null && this.seats.every((seat) => seat === this.seat || this.view.players[seat].bot)
    );
  }

  /** @param {number} seat */
  name(seat) {
    return this.view.players[seat]?.name ?? "?";
  }

  /** The game's name for one of its words, or else ours. @param {string} word */
  label(word) {
    /** @type {Record<string, string>} */
    const usual = {
      playing: t("Playing", "En jeu"),
      play: t("Play", "Jouer"),
      draw: t("Draw", "Piocher"),
      pass: t("Pass", "Passer"),
      discard: t("Discard", "Défausse"),
      stock: t("Stock", "Pioche"),
      trick: t("Trick", "Pli"),
      trumps: t("Trumps", "Atout"),
      dealer: t("Dealer", "Donneur"),
      melds: t("Melds", "Combinaisons"),
      board: t("Board", "Plateau"),
      card: t("Card", "Carte"),
      cards: t("Cards", "Cartes"),
      seat: t("Player", "Joueur"),
      text: t("Words", "Texte"),
    };
    const labels = { ...usual, ...this.game?.labels };
    return Object.hasOwn(labels, word) ? labels[word] : spelt(word);
  }

  /** What the game calls one of its rules, if it has a word for it. @param {string} name */
  ruleTitle(name) {
    return this.game?.labels[`rule:${name}`];
  }
}
