// A game's own account of its rules, behind a button on its tile.

import { dialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";

/** The name of the game whose rules are open. */
let open = "";

/** @param {import("../server/messages.js").Game} game */
export function howToPlay({ name, title, how_to_play: paragraphs = [] }) {
  if (paragraphs.length === 0) return null;
  const words = t("How to play", "Comment jouer");
  const spoken = t("{words}: {title}", "{words} : {title}", { words, title });
  return [
    h("button.plain.how-to-play", { "aria-label": spoken, onclick: () => (open = name) }, words),
    open === name &&
      dialog(
        { title, close: () => (open = ""), wide: true },
        paragraphs.map((paragraph) => h("p", null, paragraph)),
      ),
  ];
}
