import { recall, remember } from "./memory.js";

/** The language of the page. @type {"en" | "fr"} */
export let language = recall("language") ?? (navigator.language.startsWith("fr") ? "fr" : "en");
document.documentElement.lang = language;

/**
 * A sentence in the page's language. Each `{name}` in it is filled from `fields`.
 * @param {string} en @param {string} fr @param {Record<string, unknown>} [fields]
 */
export function t(en, fr, fields) {
  const words = language === "fr" ? fr : en;
  return fields ? words.replace(/\{(\w+)\}/g, (blank, name) => (name in fields ? `${fields[name]}` : blank)) : words;
}

export function switchLanguage() {
  document.documentElement.lang = language = language === "fr" ? "en" : "fr";
  remember("language", language);
}

/** @param {string} words */
export function capital(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** `garde_sans` as "Garde sans": for a word that nobody gave a label. @param {string} word */
export function spelt(word) {
  return capital(word.replace(/(?<=\w)[_-](?=\w)/g, " "));
}

/** A number as the language writes it; with `signed`, gains have a plus. @param {number} value */
export function number(value, signed = false) {
  const style = /** @type {const} */ ({ signDisplay: signed ? "exceptZero" : "negative" });
  return value.toLocaleString(language, style).replace("-", "−");
}

/** "Ann, Bob and Cy". @param {string[]} words */
export function listed(words) {
  // As the server writes it: plain "en" would put a comma before the "and".
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(words);
}

/** @param {number} count */
export function cardCount(count) {
  if (count === 0) return t("0 cards", "0 carte");
  return count === 1 ? t("1 card", "1 carte") : t("{count} cards", "{count} cartes", { count });
}
