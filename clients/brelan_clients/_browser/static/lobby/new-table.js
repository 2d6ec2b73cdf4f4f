// Opening a table: in one click against bots, or from a form made of the game's presets and options.

import { go } from "../page/address.js";
import { dialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { checkbox, field, schemaFields, select } from "../page/form.js";
import { nameField } from "../page/frame.js";
import { language, spelt, t } from "../page/language.js";
import { amendTicket, dropTicket, freshKey, recall, tickets } from "../page/memory.js";
import { complain } from "../page/notices.js";
import { connection } from "../server/connection.js";
import { loadRenderer } from "../table/renderer.js";

/** @import {Game} from "../server/messages.js" */

const COMPANY = 4;

/** @param {Game} game @param {object} choices */
async function create(game, choices) {
  connection.greetAgain();
  loadRenderer(game); // it can be on its way meanwhile
  const { table, host_token } = await connection.insist("create", {
    game: game.name,
    ...choices,
    key: freshKey(),
  });
  amendTicket(table, { host: host_token, key: freshKey(), game: game.name });
  return table;
}

/** Sit down with bots, and start. @param {Game} game */
export async function playNow(game) {
  connection.greetAgain();
  const [fewest, most] = game.seats;
  const seats = Math.max(fewest, Math.min(most, COMPANY));
  // An address may keep only so many tables, so the new game replaces the last one against bots.
  for (const old of tickets().filter((old) => old.quick && old.game === game.name)) {
    connection.request("close", { table: old.code, host_token: old.host }).catch(() => {});
    dropTicket(old.code);
  }
  // Alone with bots, a game that can be played in the page's language should be.
  const spoken = game.options.language?.enum?.includes(language) ? { language } : {};
  const options = { ...spoken, ...(game.hints && { bot_hints: true }) };
  const table = await create(game, { seats, preset: game.quick_preset, options, private: true });
  amendTicket(table, { hurried: true, quick: true });
  go(table);
}

export class NewTable {
  /** @type {Record<string, any>} */
  #changed = {};
  #private = false;
  #asksName = !recall("name");
  #busy = false;

  /** @param {Game} game @param {() => void} close */
  constructor(game, close) {
    this.game = game;
    this.close = close;
    this.preset = game.presets.at(0);
    this.seats = game.seats[1];
  }

  async #submit() {
    this.#busy = true;
    try {
      go(
        await create(this.game, {
          seats: this.seats,
          preset: this.preset?.name,
          options: this.#changed,
          private: this.#private,
        }),
      );
    } catch (error) {
      complain(error);
    }
    this.#busy = false;
  }

  #options() {
    const { deal: _forLessons, ...properties } = this.game.options;
    const shown = { ...this.preset?.options, ...this.#changed };
    /** Only what the host touched is sent, so that the rest follows the preset. @param {Record<string, any>} options */
    const set = (options) => {
      for (const [name, value] of Object.entries(options))
        if (value !== shown[name]) this.#changed[name] = value;
    };
    return schemaFields({ properties }, shown, set, (word) => this.game.labels[word] ?? spelt(word));
  }

  draw() {
    const {
      title,
      presets,
      seats: [fewest, most],
    } = this.game;
    const sizes = Array.from({ length: most - fewest + 1 }, (_, index) => fewest + index);
    const preset = (/** @type {Game["presets"][0]} */ choice) =>
      h(
        "label.choice",
        null,
        h("input", {
          type: "radio",
          name: "preset",
          checked: choice === this.preset,
          onchange: () => (this.preset = choice),
        }),
        h("span", null, choice.title),
      );
    return dialog(
      { title: t("New table: {title}", "Nouvelle table : {title}", { title }), close: this.close },
      h(
        "form.stack",
        { onsubmit: () => this.#submit() },
        this.#asksName && nameField({ required: true }),
        presets.length > 1 &&
          h(
            "fieldset.bare",
            null,
            h("legend", null, t("Rules", "Règles")),
            h("div.choices", null, presets.map(preset)),
          ),
        most > fewest &&
          field(
            t("Seats, at most", "Places, au plus"),
            select(
              sizes.map((size) => [size, String(size)]),
              this.seats,
              (size) => (this.seats = size),
            ),
          ),
        checkbox(
          t("Private: only for those who have the link", "Privée : seulement pour qui a le lien"),
          this.#private,
          (on) => (this.#private = on),
        ),
        h("details", null, h("summary", null, t("Options", "Options")), this.#options()),
        h("button.primary", { disabled: this.#busy }, t("Open the table", "Ouvrir la table")),
      ),
    );
  }
}
