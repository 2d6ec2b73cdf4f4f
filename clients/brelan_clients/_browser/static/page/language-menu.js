// Choosing the page's language: a switch between English and French, or a menu when more are installed.

import { connection } from "../server/connection.js";
import { h, redraw } from "./dom.js";
import { capital, language, languages, speak, t } from "./language.js";
import { remember } from "./memory.js";
import { toast } from "./notices.js";

/** @param {string} wanted */
async function choose(wanted) {
  if (await speak(wanted)) {
    remember("language", wanted);
    connection.greetAgain();
  } else toast(t("The server cannot be reached.", "Le serveur est injoignable."), true);
  redraw();
}

/** A language's name for itself. @param {string} code */
function ownName(code) {
  try {
    return capital(new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code);
  } catch {
    return code; // a pack's author made it up
  }
}

function languageSwitch() {
  const [lang, name] = language === "fr" ? ["en", "EN, English"] : ["fr", "FR, français"];
  const props = { lang, "aria-label": name, title: name, onclick: () => choose(lang) };
  return h("button.plain.square.language", props, lang.toUpperCase());
}

export function languageMenu() {
  if (languages.length === 2) return languageSwitch();
  const onchange = (/** @type {any} */ event) => choose(event.target.value);
  return h(
    "label.language.menu",
    null,
    h("span", { "aria-hidden": "true" }, language.split("-")[0].toUpperCase()),
    h(
      "select",
      { "aria-label": t("Language", "Langue"), value: language, onchange },
      languages.map((code) => h("option", { value: code, lang: code }, ownName(code))),
    ),
  );
}
