// Cards as the protocol spells them (`QS`, `10H`, `21T`, `EX`, `JK`, `?…`): their names and their order.

import { t } from "../page/language.js";

const SUITED = /^(10|[1-9AJCQK])([SHDC])$/;
const TRUMP = /^([1-9]|1\d|2[01])(T)$/;
// Colours alternate, so that neighbouring suits are told apart at a glance.
const SUIT_ORDER = "SHCDT";
const RANK_ORDER = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "C", "Q", "K", "A"];
/** @typedef {(t: (en: string, fr: string) => string) => Record<string, string>} Names */
/** @type {Names} */
const suitNames = (t) => ({
  S: t("spades", "pique"),
  H: t("hearts", "cœur"),
  D: t("diamonds", "carreau"),
  C: t("clubs", "trèfle"),
});
/** @type {Names} */
const rankNames = (t) => ({
  1: t("ace", "as"),
  A: t("ace", "as"),
  J: t("jack", "valet"),
  C: t("cavalier", "cavalier"),
  Q: t("queen", "dame"),
  K: t("king", "roi"),
});

/** `t`, or its like for English or French on a page in another language. @param {string} [tongue] */
function speaking(tongue) {
  if (tongue !== "en" && tongue !== "fr") return t;
  return (/** @type {string} */ en, /** @type {string} */ fr) => (tongue === "en" ? en : fr);
}

/** @param {string} card */
export function split(card) {
  const [, rank = "", suit = ""] = SUITED.exec(card) ?? TRUMP.exec(card) ?? [];
  return { rank, suit };
}

/** Whether this is a card that the page can draw. @param {unknown} value @returns {boolean} */
export function isCard(value) {
  return typeof value === "string" && (["EX", "JK"].includes(value) || split(value).suit !== "");
}

/** Whether this is the letter of one of the four suits. @param {unknown} value @returns {boolean} */
export const isSuit = (value) => typeof value === "string" && /^[SHDC]$/.test(value);

/** @param {string} suit @param {string} [tongue] */
export function suitName(suit, tongue) {
  return suitNames(speaking(tongue))[suit];
}

/** @param {string} rank @param {string} [tongue] */
export function rankName(rank, tongue) {
  return rankNames(speaking(tongue))[rank] ?? rank;
}

/** The letter in a card's corner. @param {string} rank */
export function rankLetter(rank) {
  /** @type {Record<string, string>} */
  const letters = { J: t("J", "V"), C: t("C", "C"), Q: t("Q", "D"), K: t("K", "R") };
  return letters[rank] ?? rank;
}

/** "queen of spades", in the page's language. @param {string} card */
export function cardName(card) {
  if (card.startsWith("?")) return t("hidden card", "carte cachée");
  const { rank, suit } = split(card);
  if (suit === "T") return t("{rank} of trumps", "{rank} d’atout", { rank });
  if (suit) return t("{rank} of {suit}", "{rank} de {suit}", { rank: rankName(rank), suit: suitName(suit) });
  return card === "EX" ? t("Excuse", "Excuse") : card === "JK" ? t("joker", "joker") : card;
}

/** By suit, then rank. Cards of another make keep their order, at the end. @param {string[]} cards */
export function sorted(cards) {
  const place = (/** @type {string} */ card) => {
    const { rank, suit } = split(card);
    if (!suit) return isCard(card) ? 900 : 999;
    return 100 * SUIT_ORDER.indexOf(suit) + (suit === "T" ? Number(rank) : RANK_ORDER.indexOf(rank));
  };
  return [...cards].sort((a, b) => place(a) - place(b));
}
