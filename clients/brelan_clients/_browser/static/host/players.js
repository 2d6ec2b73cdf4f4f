// What a host can do about who sits where.

import { tableLink } from "../page/address.js";
import { dialog, sure } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { select } from "../page/form.js";
import { icon } from "../page/icons.js";
import { t } from "../page/language.js";
import { amendTicket } from "../page/memory.js";
import { absence, avatar } from "../table/cloth.js";
import { linkToShare } from "../table/invite.js";

/** @import {Visit} from "../server/visit.js" */

/** The level last chosen for each game. @type {Map<string, string>} */
const levels = new Map();

/** @param {Visit} visit */
export function addBot(visit) {
  const { game } = visit;
  if (!game?.bots.length || !visit.hasRoom) return null;
  const level = levels.get(game.name) ?? game.bots[0].name;
  const choose = (/** @type {string} */ chosen) => levels.set(game.name, chosen);
  return h(
    "div.inline",
    null,
    game.bots.length > 1 &&
      select(
        game.bots.map(({ name, title }) => [name, title]),
        level,
        choose,
        { "aria-label": t("Bot’s level", "Niveau du robot") },
      ),
    h(
      "button",
      { onclick: () => visit.order("add_bot", { level }) },
      icon("plus"),
      t("Add a bot", "Ajouter un robot"),
    ),
  );
}

export class PlayerControls {
  /** @type {{name: string, address: string} | null} */
  #issued = null;

  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  /** @param {number} seat */
  async #issueLink(seat) {
    const reply = await this.visit.order("seat_token", { seat });
    if (reply)
      this.#issued = { name: this.visit.name(seat), address: tableLink(this.visit.code, reply.token) };
  }

  /** @param {number} seat */
  async #handOver(seat) {
    const name = this.visit.name(seat);
    const question = t(`${name} becomes the host, in your place.`, `${name} devient l’hôte, à votre place.`);
    if (
      (await sure(question, t("Hand over", "Passer la main"))) &&
      (await this.visit.order("hand_over", { seat }))
    ) {
      amendTicket(this.visit.code, { host: undefined });
    }
  }

  /** @param {number} seat */
  async #remove(seat) {
    const { name, bot } = this.visit.view.players[seat];
    const question = t(`${name} loses their seat.`, `${name} perd sa place.`);
    if (bot || (await sure(question, t("Remove", "Retirer")))) await this.visit.order("remove", { seat });
  }

  /** @param {number} seat */
  #row(seat) {
    const { visit } = this;
    const player = visit.view.players[seat];
    const { bot, connected, muted } = player;
    const seatNeeded = visit.view.phase !== "waiting" && !visit.game?.drop_in;
    /** @param {string} title @param {() => unknown} onclick */
    const button = (title, onclick) => h("button.small", { onclick }, title);
    return h(
      "li.guest",
      { key: seat, "aria-label": player.name },
      h(
        "div.row",
        null,
        avatar(visit, seat),
        h("bdi.grow", null, player.name),
        h("span.faint", null, seat === visit.seat ? t("you", "vous") : absence(player)),
      ),
      seat !== visit.seat &&
        h(
          "div.host-buttons",
          null,
          bot && button(t("Give this seat away", "Céder cette place"), () => this.#issueLink(seat)),
          !bot &&
            !connected &&
            button(t("New link to this seat", "Nouveau lien vers sa place"), () => this.#issueLink(seat)),
          !bot && connected && button(t("Make host", "Nommer hôte"), () => this.#handOver(seat)),
          !bot &&
            button(muted ? t("Unmute", "Rendre la parole") : t("Mute", "Faire taire"), () =>
              visit.order("mute", { seat, muted: !muted }),
            ),
          !(bot && seatNeeded) && button(t("Remove", "Retirer"), () => this.#remove(seat)),
        ),
    );
  }

  draw() {
    const issued = this.#issued;
    return [
      h(
        "ul.guests",
        null,
        this.visit.seats.map((seat) => this.#row(seat)),
      ),
      addBot(this.visit),
      issued &&
        dialog(
          {
            title: t(`Link to ${issued.name}’s seat`, `Lien vers la place de ${issued.name}`),
            close: () => (this.#issued = null),
          },
          h(
            "p",
            null,
            t(
              "Whoever opens it takes the seat and its cards. Send it to one person only.",
              "Qui l’ouvre prend la place et ses cartes. Ne l’envoyez qu’à une personne.",
            ),
          ),
          linkToShare(issued.address),
        ),
    ];
  }
}
