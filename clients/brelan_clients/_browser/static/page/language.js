import { recall, remember } from "./memory.js";

const BUILT_IN = ["en", "fr"];
/** The server names its installed languages on the `html` element. */
export const languages = [...BUILT_IN, ...(document.documentElement.dataset.languages?.split(" ") ?? [])];

/** The language of the page. @type {string} */
export let language = "en";
/** An installed language's sentences, by their English. @type {Map<string, string>} */
let translations = new Map();

/**
 * A sentence in the page's language. Each `{name}` in it is filled from `fields`.
 * @param {string} en @param {string} fr @param {Record<string, unknown>} [fields]
 */
export function t(en, fr, fields) {
  const words = language === "en" ? en : language === "fr" ? fr : translated(en, fr);
  return fields ? words.replace(/\{(\w+)\}/g, (blank, name) => (name in fields ? `${fields[name]}` : blank)) : words;
}

/** Where one English phrase has two meanings, its French tells them apart. @param {string} en @param {string} fr */
function translated(en, fr) {
  return translations.get(`${fr}\x04${en}`) ?? translations.get(en) ?? en;
}

/** The one that was chosen here, or else the browser's. `es-MX` is content with `es`. */
export function preferredLanguage() {
  const here = (/** @type {string} */ tag) => languages.find((each) => each.toLowerCase() === tag.toLowerCase());
  const wanted = [recall("language") ?? "", ...navigator.languages, navigator.language];
  return wanted.map((tag) => here(tag) ?? here(tag.split("-")[0])).find(Boolean) ?? "en";
}

/** False, and nothing changes, if its sentences cannot be fetched. @param {string} wanted */
export async function speak(wanted) {
  const words = BUILT_IN.includes(wanted) ? undefined : await fetchWords(wanted);
  if (words === null) return false;
  translations = new Map(Object.entries(words ?? {}));
  document.documentElement.lang = language = wanted;
  // For index.html, which may have to speak before any file has arrived.
  remember("words", words);
  return true;
}

/** @param {string} wanted @returns {Promise<Record<string, string> | null>} */
function fetchWords(wanted) {
  return fetch(`/languages/${wanted}.json`, { signal: AbortSignal.timeout(10_000) })
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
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
