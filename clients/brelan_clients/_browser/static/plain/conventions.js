// The keys of a view that clients know how to draw: docs/views.md describes them. Any game may use these names
// for something else, so a key counts only if it has the convention's shape. If not, it is shown as a plain fact.

/** @import {View} from "../server/messages.js" */
/** @import {Viewpoint} from "../server/viewpoint.js" */

/** @typedef {{plays: {seat: number, cards: string[]}[], winner?: number | null}} Trick */
/** @typedef {{cards: string[], seat?: number | null, label?: string | null}} Meld */
/** @typedef {{label?: string | null, scores: (number | null)[]}} ScoreRow */
/** @typedef {null | number | string | {seat?: number | null, text?: string | null}} Cell */
/** @typedef {{cells: Cell[][], checkered?: boolean, marked?: string[], flipped?: number[], colours?: string[]}} Board */
/** @typedef {(null | string | string[])[]} WordsBySeat */
/**
 * @typedef {object} Conventions
 * @property {true} [in_order]
 * @property {true} [anticlockwise]
 * @property {Trick} [trick]
 * @property {Trick} [last_trick]
 * @property {string} [trumps]
 * @property {Record<string, number>} [stocks]
 * @property {Record<string, string[]>} [piles]
 * @property {Record<string, string[]>} [rows]
 * @property {Meld[]} [melds]
 * @property {number[][]} [teams]
 * @property {number} [dealer]
 * @property {WordsBySeat} [notes]
 * @property {WordsBySeat} [roles]
 * @property {string} [prompt]
 * @property {{rows: ScoreRow[], first?: number | null, goal?: number | null, lowest_wins?: boolean}} [sheet]
 * @property {{rows: ScoreRow[], title?: string | null}} [reckoning]
 * @property {Board} [board]
 * @property {number[]} [winners]
 */
/** @typedef {(value: any) => boolean} Shape */

/** @type {Shape} */
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {Shape} */
const words = (value) => typeof value === "string";
/** @type {Shape} */
const figure = (value) => typeof value === "number";
/** @type {Shape} */
const flag = (value) => typeof value === "boolean";
/** @param {Shape} shape @returns {Shape} */
const maybe = (shape) => (value) => value === undefined || value === null || shape(value);
/** @param {Shape[]} shapes @returns {Shape} */
const either =
  (...shapes) =>
  (value) =>
    shapes.some((shape) => shape(value));
/** @param {Shape} shape @returns {Shape} */
const listOf = (shape) => (value) => Array.isArray(value) && value.every(shape);
/** @param {Shape} shape @returns {Shape} */
const named = (shape) => (value) => isMap(value) && Object.values(value).every(shape);
/** A map with no other keys than these, so that nothing which a game shows is lost. @param {Record<string, Shape>} fields @returns {Shape} */
const record = (fields) => (value) =>
  isMap(value) &&
  Object.keys(value).every((key) => Object.hasOwn(fields, key)) &&
  Object.entries(fields).every(([key, shape]) => shape(value[key]));

/** @param {View} view @returns {Record<keyof Conventions, Shape>} */
function shapes({ players }) {
  /** @type {Shape} */
  const seat = (value) => Number.isInteger(value) && value in players;
  const cards = listOf(words);
  const trick = record({ plays: listOf(record({ seat, cards })), winner: maybe(seat) });
  const rows = listOf(record({ label: maybe(words), scores: listOf(maybe(figure)) }));
  const cell = maybe(either(seat, words, record({ seat: maybe(seat), text: maybe(words) })));
  /** @type {Shape} */
  const grid = (value) => listOf(listOf(cell))(value) && value[0]?.length > 0 && value[0].length <= 26;
  /** @type {Shape} */
  const bySeat = (value) =>
    listOf(maybe(either(words, listOf(words))))(value) && value.length === players.length;
  return {
    in_order: flag,
    anticlockwise: flag,
    trick,
    last_trick: trick,
    trumps: words,
    stocks: named(Number.isInteger),
    piles: named(cards),
    rows: named(cards),
    melds: listOf(record({ cards, seat: maybe(seat), label: maybe(words) })),
    teams: listOf((team) => listOf(seat)(team) && team.length > 0),
    dealer: seat,
    notes: bySeat,
    roles: bySeat,
    prompt: words,
    sheet: record({ rows, first: maybe(figure), goal: maybe(figure), lowest_wins: maybe(flag) }),
    reckoning: record({ rows, title: maybe(words) }),
    board: record({
      cells: grid,
      checkered: maybe(flag),
      marked: maybe(listOf(words)),
      flipped: maybe(listOf(seat)),
      colours: maybe(listOf(words)),
    }),
    winners: listOf(seat),
  };
}

/** @type {WeakMap<View, Conventions>} */
const known = new WeakMap();

/** The view's keys that follow a convention. An empty one is there, as undefined. @param {Viewpoint} visit @returns {Conventions} */
export function conventions({ view, game }) {
  const found = known.get(view);
  if (found) return found;
  /** @type {Record<string, any>} */
  const kept = {};
  for (const [key, shape] of Object.entries(shapes(view))) {
    const value = view[key];
    if (value === undefined || game?.per_seat?.includes(key)) continue;
    if (typeof value === "object" && Object.keys(value).length === 0) kept[key] = undefined;
    else if (shape(value)) kept[key] = value;
  }
  known.set(view, kept);
  return kept;
}

/** Whether the game lays out cards of its own, and so needs the middle of the cloth for them. @param {Viewpoint} visit */
export function laysOut(visit) {
  return ["in_order", "trick", "stocks", "rows", "melds", "board"].some((key) => key in conventions(visit));
}

/** A game's words: a sentence as it is, and a plain word by its label. @param {Viewpoint} visit @param {string} text */
export function worded(visit, text) {
  return /^[a-z_]+$/.test(text) || Object.hasOwn(visit.game?.labels ?? {}, text) ? visit.label(text) : text;
}

/** Those who score together: the teams, and each other player alone. @param {Viewpoint} visit */
export function camps(visit) {
  const teams = conventions(visit).teams ?? [];
  return [...teams, ...visit.seats.filter((seat) => !teams.flat().includes(seat)).map((seat) => [seat])];
}

/** The face-up piles, but for those that repeat a trick or a row for older clients. @param {Viewpoint} visit */
export function ownPiles(visit) {
  const { piles = {}, rows = {}, trick } = conventions(visit);
  return Object.entries(piles).filter(
    ([name]) =>
      !Object.hasOwn(rows, name) && !(name === "trick" && (trick || (laysOut(visit) && !piles.trick.length))),
  );
}
