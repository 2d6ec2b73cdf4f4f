// The first screen: the games, a code to join by, and the public tables.

import { card } from "../cards/card.js";
import { go, goByCode } from "../page/address.js";
import { h, redraw } from "../page/dom.js";
import { field, textInput } from "../page/form.js";
import { nameField, topBar } from "../page/frame.js";
import { language, listed, t } from "../page/language.js";
import { amendTicket, freshKey, recall } from "../page/memory.js";
import { complain, toast } from "../page/notices.js";
import { connection } from "../server/connection.js";
import { coverOf } from "../table/renderer.js";
import { howToPlay } from "./how-to-play.js";
import { myTables, ownTables, phaseInWords, titleOf } from "./my-tables.js";
import { NewTable, playNow } from "./new-table.js";
import { deviceButton } from "./other-device.js";
import { PastGames } from "./past-games.js";

/** @import {Game, Listing} from "../server/messages.js" */

const REFRESH_MS = 4000;
const TABLES_SHOWN = 30;

/** @param {string[]} cards */
const fan = (cards) =>
  h(
    "div.fan",
    { "aria-hidden": true },
    cards.map((code, index) => card(code, { key: index })),
  );

function pluginLinks() {
  const links = connection.links.map(({ path, title }) =>
    h("a.button.small", { href: `${path}?language=${encodeURIComponent(language)}` }, title),
  );
  return links.length > 0 && h("nav.lobby-links", { "aria-label": t("This server’s pages", "Pages de ce serveur") }, links);
}

export class Lobby {
  /** @type {Listing[]} */
  #tables = [];
  /** @type {Listing[]} */
  #own = [];
  #past = new PastGames();
  /** @type {NewTable | null} */
  #form = null;
  #code = "";
  #busy = false;
  #timer = setInterval(() => document.hidden || this.#refresh(), REFRESH_MS);

  constructor() {
    this.#refresh();
  }

  close() {
    clearInterval(this.#timer);
  }

  title() {
    return "Brelan";
  }

  async #refresh() {
    // The next refresh makes up for one that fails.
    const ask = (/** @type {string} */ type) => connection.request(type).catch(() => null);
    const [all, own] = await Promise.all([ask("tables"), ask("my_tables")]);
    this.#tables = all?.tables ?? this.#tables;
    this.#own = own?.tables ?? this.#own;
    redraw();
    if (own) await this.#past.follow(own.tables).then(redraw);
  }

  /** @param {Game} game */
  async #playNow(game) {
    this.#busy = true;
    await playNow(game).catch(complain);
    this.#busy = false;
  }

  /** @param {Game} game */
  #tile(game) {
    const [fewest, most] = game.seats;
    const range = fewest === most ? `${most}` : t("{fewest} to {most}", "{fewest} à {most}", { fewest, most });
    const cover = coverOf(game);
    return h(
      "li.game",
      { key: game.name, "aria-label": game.title },
      h("div.game-cover", null, fan(cover.cards)),
      h(
        "div.game-words",
        null,
        h("h3", null, game.title),
        h("p.faint", null, `${range} ${t("players", "joueurs")}`),
        cover.blurb && h("p", null, cover.blurb),
        howToPlay(game),
      ),
      h(
        "div.buttons",
        null,
        game.bots.length > 0 &&
          h(
            "button.primary",
            {
              "aria-label": t("Play now: {title}", "Jouer : {title}", { title: game.title }),
              disabled: this.#busy,
              onclick: () => this.#playNow(game),
            },
            t("Play now", "Jouer"),
          ),
        h(
          "button",
          {
            "aria-label": t("New table: {title}", "Créer une table : {title}", { title: game.title }),
            onclick: () => (this.#form = new NewTable(game, () => (this.#form = null))),
          },
          t("New table", "Créer une table"),
        ),
      ),
    );
  }

  /** @param {Listing} listing */
  #row({ table, game, phase, players, capacity, open }) {
    /** @param {import("../page/memory.js").Ticket} how */
    const enter = (how) => {
      connection.greetAgain();
      amendTicket(table, how);
      go(table);
    };
    return h(
      "li.row",
      { key: table },
      h(
        "div.grow",
        null,
        h("strong", null, titleOf(game)),
        " ",
        h("code", null, table),
        h(
          "p.faint",
          null,
          `${players.length}/${capacity} · ${phaseInWords(phase)}`,
          players.length > 0 && ` · ${listed(players)}`,
        ),
      ),
      open &&
        h(
          "button.small.primary",
          {
            onclick: () => enter(recall("name") ? { key: freshKey(), watching: false } : { watching: false }),
          },
          t("Join", "S’asseoir"),
        ),
      h("button.small", { onclick: () => enter({ watching: true }) }, t("Watch", "Regarder")),
    );
  }

  #joinByCode() {
    if (!goByCode(this.#code))
      toast(t("A table’s code is a few letters.", "Le code d’une table est fait de quelques lettres."), true);
  }

  draw() {
    const mine = ownTables(this.#own).filter(({ phase }) => phase !== "finished");
    const others = this.#tables.filter(
      ({ table, phase }) => phase !== "finished" && !mine.some((own) => own.table === table),
    );
    const shown = others.toSorted((a, b) => Number(b.open) - Number(a.open)).slice(0, TABLES_SHOWN);
    // The games that bring their own table come first.
    const games = connection.games.toSorted((a, b) => Number(!a.renderer) - Number(!b.renderer));
    const codeInput = textInput(this.#code, (code) => (this.#code = code), {
      required: true,
      autocapitalize: "characters",
      spellcheck: "false",
    });
    return [
      topBar(null),
      h(
        "main.lobby",
        null,
        h(
          "section.welcome",
          null,
          h(
            "div",
            null,
            h("h1", null, t("Pull up a chair.", "Prenez une chaise.")),
            h(
              "p.faint",
              null,
              t(
                "Cards with friends or bots. No account, nothing to install.",
                "Des cartes, entre amis ou contre des robots. Sans compte, sans rien installer.",
              ),
            ),
          ),
          h(
            "div.welcome-fields",
            null,
            nameField(),
            h(
              "form.inline",
              { onsubmit: () => this.#joinByCode() },
              field(t("Table code", "Code"), codeInput),
              h("button", null, t("Go", "Entrer")),
            ),
          ),
        ),
        pluginLinks(),
        // A game that waits for this player comes before the choice of a new one.
        myTables(mine),
        h("h2.unseen", null, t("Games", "Jeux")),
        h(
          "ul.games",
          null,
          games.map((game) => this.#tile(game)),
        ),
        connection.state === "open" &&
          games.length === 0 &&
          h(
            "p.faint",
            null,
            t("No game is installed on this server.", "Aucun jeu n’est installé sur ce serveur."),
          ),
        this.#past.draw(mine.length === 0 && deviceButton()),
        h("h2", null, t("Public tables", "Tables publiques")),
        shown.length > 0
          ? h(
              "ul.rows",
              null,
              shown.map((listing) => this.#row(listing)),
            )
          : h(
              "p.empty",
              null,
              t(
                "None just now. Open one, and send your friends the link.",
                "Aucune pour l’instant. Ouvrez-en une, et envoyez le lien à vos amis.",
              ),
            ),
      ),
      this.#form?.draw(),
    ];
  }
}
