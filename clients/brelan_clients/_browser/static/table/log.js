// What happened, and the chat.

import { h } from "../page/dom.js";
import { textInput } from "../page/form.js";
import { iconButton } from "../page/icons.js";
import { t } from "../page/language.js";
import { connection } from "../server/connection.js";

/** @import {Content} from "../page/dom.js" */
/** @import {TableEvent} from "../server/messages.js" */

export class Lines {
  /** Whether the reader is at the latest line, and so wants to stay there. */
  following = true;

  /** @param {TableEvent[]} events @param {number} count of all the events so far @param {(event: TableEvent) => Content} [words] */
  draw(events, count, words = (event) => event.text) {
    const lines = events.map((event, index) =>
      h(
        "li",
        {
          key: count - events.length + index,
          "data-kind": event.kind,
          class: { spoken: typeof event.words === "string" },
        },
        words(event),
      ),
    );
    return h(
      "ol.log",
      {
        tabindex: 0,
        "aria-label": t("Log", "Journal"),
        onscroll: (/** @type {any} */ { target }) =>
          (this.following = target.scrollHeight - target.scrollTop - target.clientHeight < 40),
        updated: (/** @type {HTMLElement} */ log) => this.following && (log.scrollTop = log.scrollHeight),
      },
      lines,
    );
  }
}

export class Log {
  #typed = "";
  #lines = new Lines();

  /** @param {import("../server/visit.js").Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  async #send() {
    const words = this.#typed.trim();
    this.#typed = "";
    this.#lines.following = true;
    if (words && !(await this.visit.chat(words))) this.#typed ||= words;
  }

  draw() {
    const { events, seq, seat } = this.visit;
    const prompt =
      seat === null
        ? t("Chat with the spectators", "Parler aux spectateurs")
        : t("Talk to the table", "Parler à la table");
    return [
      this.#lines.draw(events, seq),
      h(
        "form.chat",
        { onsubmit: () => this.#send() },
        textInput(this.#typed, (words) => (this.#typed = words), {
          maxlength: connection.limits.text_length,
          placeholder: prompt,
          "aria-label": prompt,
          enterkeyhint: "send",
        }),
        iconButton("send", t("Send", "Envoyer"), { type: "submit" }),
      ),
    ];
  }
}
