import { h, redraw } from "./dom.js";
import { iconButton } from "./icons.js";
import { t } from "./language.js";

/**
 * A modal dialog, open for as long as it is drawn. `close` must make the page stop drawing it.
 * @param {{title: string, close: () => void, wide?: boolean}} options
 * @param {import("./dom.js").Content[]} content
 */
export function dialog({ title, close, wide }, ...content) {
  /** @param {Event} event */
  const shut = (event) => /** @type {Element} */ (event.target).closest("dialog")?.close();
  return h(
    "dialog",
    {
      key: title,
      class: { wide },
      "aria-label": title,
      mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
      onclose: close,
      onmousedown: (/** @type {Event} */ event) => event.target === event.currentTarget && shut(event),
    },
    h("header", null, h("h2", null, title), iconButton("close", t("Close", "Fermer"), { onclick: shut })),
    h("div.dialog-body", null, content),
  );
}

/** @type {{question: string, yes: string, answer: (sure: boolean) => void} | null} */
let asked = null;

/** Ask before something that cannot be undone. @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function sure(question, yes) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ given) => {
      asked = null;
      resolve(given);
    };
    asked = { question, yes, answer };
    redraw();
  });
}

export function openQuestion() {
  if (!asked) return null;
  const { question, yes, answer } = asked;
  return dialog(
    { title: t("Are you sure?", "Confirmer ?"), close: () => answer(false) },
    h("p", null, question),
    h(
      "div.buttons",
      null,
      h("button", { onclick: () => answer(false) }, t("Cancel", "Annuler")),
      h("button.primary", { onclick: () => answer(true) }, yes),
    ),
  );
}
