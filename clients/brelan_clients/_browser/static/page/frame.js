// What every screen has around it.

import { connection } from "../server/connection.js";
import { go } from "./address.js";
import { h } from "./dom.js";
import { field, textInput } from "./form.js";
import { languageMenu } from "./language-menu.js";
import { t } from "./language.js";
import { recall, remember } from "./memory.js";

/** @import {Content, Props} from "./dom.js" */

const ICON = new URL("../icon.svg", import.meta.url).href;

/** A link to a table or to the lobby that stays in the page. @param {string} selector @param {string | undefined} code @param {Props} props @param {Content[]} content */
export function link(selector, code, props, ...content) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(code);
  };
  return h(selector, { ...props, href: code ? `/t/${code}` : "/", onclick }, content);
}

/** @param {Content} title @param {Content} [tools] */
export function topBar(title, tools) {
  return h(
    "header.bar",
    null,
    link(
      "a.brand",
      undefined,
      { "aria-label": t("Brelan: lobby", "Brelan : accueil") },
      h("img", { src: ICON, alt: "" }),
      h("span", null, "Brelan"),
    ),
    h("div.bar-title", null, title),
    tools,
    languageMenu(),
  );
}

/** A screen that holds one small panel. @param {string} title @param {Content[]} content */
export function lonePanel(title, ...content) {
  return [topBar(null), h("main.lone", null, h("section.panel", null, h("h1", null, title), content))];
}

export function findingTheTable() {
  const finding = h("p.faint", { role: "status" }, t("Finding the table…", "Recherche de la table…"));
  return [topBar(null), h("main.lone", null, finding)];
}

let typedName = recall("name") ?? "";

/** @param {string} name */
export function setName(name) {
  typedName = name;
  remember("name", name.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu, "").trim());
}

/** @param {Props} [props] */
export function nameField(props) {
  const placeholder = t("Guest", "Invité");
  return field(
    t("Your name", "Votre nom"),
    textInput(typedName, setName, {
      maxlength: connection.limits.name_length,
      autocomplete: "nickname",
      placeholder: props?.required ? undefined : placeholder,
      ...props,
    }),
  );
}

let password = "";

/** The screen for a server that will not talk to us yet, or null. */
export function closedDoor() {
  const trouble = connection.trouble && h("p.trouble", { role: "alert" }, connection.trouble);
  if (connection.state === "locked") {
    const input = textInput(password, (typed) => (password = typed), {
      type: "password",
      required: true,
      autofocus: true,
      autocomplete: "current-password",
    });
    return lonePanel(
      t("This server is private", "Ce serveur est privé"),
      h(
        "form.stack",
        { onsubmit: () => connection.unlock(password) },
        !connection.gavePassword && h("p.faint", null, connection.trouble),
        field(t("Password", "Mot de passe"), input),
        connection.gavePassword && trouble,
        h("button.primary", null, t("Come in", "Entrer")),
      ),
    );
  }
  if (connection.state !== "refused") return null;
  return lonePanel(
    t("The server said no", "Le serveur a refusé"),
    h(
      "form.stack",
      { onsubmit: () => connection.open() },
      trouble,
      nameField(),
      h("button.primary", null, t("Try again", "Réessayer")),
    ),
  );
}

export function connectionBanner() {
  return (
    connection.state === "lost" &&
    h("p.banner", { role: "alert" }, t("Connection lost. Reconnecting…", "Connexion perdue. Reconnexion…"))
  );
}
