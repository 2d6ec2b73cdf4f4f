// What a host can do about who sits where.

import { tableLink } from "../page/address.js";
import { dialog, sure } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { select } from "../page/form.js";
import { icon } from "../page/icons.js";
import { t } from "../page/language.js";
import { amendTicket } from "../page/memory.js";
import { avatar, standing } from "../table/cloth.js";
import { secretLink } from "../table/invite.js";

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

/** @param {Visit} visit */
export function lockButton(visit) {
  const locked = Boolean(visit.view.table_locked);
  return h(
    "button.small",
    { onclick: () => visit.order("lock", { locked: !locked }) },
    icon("lock"),
    locked ? t("Unlock the table", "Déverrouiller") : t("Lock the table", "Verrouiller"),
  );
}

/** @param {Visit} visit @param {number} seat */
export async function removePlayer(visit, seat) {
  const { name, bot } = visit.view.players[seat];
  const question = t(
    "{name} loses their seat, and cannot come back unless you let them.",
    "{name} perd sa place, et ne pourra revenir qu’avec votre accord.",
    { name },
  );
  if (!bot && !(await sure(question, t("Remove", "Retirer")))) return;
  // The seats may have changed while the question was open.
  const now = visit.seats.find((each) => visit.name(each) === name);
  if (now !== undefined && (await visit.order("remove", { seat: now }))) await visit.readKeptOut();
}

/** Those who were removed, each with a way back. @param {Visit} visit */
export function keptOut(visit) {
  const readmit = (/** @type {string} */ name) => visit.order("readmit", { name }).then(() => visit.readKeptOut());
  return visit.keptOut.map((name) =>
    h(
      "div.row",
      { key: name },
      h("span.grow.faint", null, t("{name} was removed.", "{name} a été retiré(e).", { name })),
      h(
        "button.small",
        { "aria-label": t("Let back in: {name}", "Réadmettre : {name}", { name }), onclick: () => readmit(name) },
        t("Let back in", "Réadmettre"),
      ),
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
    const reply = await this.visit.order("seat_token", { seat, once: true });
    if (reply)
      this.#issued = { name: this.visit.name(seat), address: tableLink(this.visit.code, reply.token) };
  }

  /** @param {number} seat */
  async #handOver(seat) {
    const name = this.visit.name(seat);
    const question = t("{name} becomes the host, in your place.", "{name} devient l’hôte, à votre place.", { name });
    if (
      (await sure(question, t("Hand over", "Passer la main"))) &&
      (await this.visit.order("hand_over", { seat }))
    ) {
      amendTicket(this.visit.code, { host: undefined });
    }
  }

  /** @param {number} seat */
  #row(seat) {
    const { visit } = this;
    const player = visit.view.players[seat];
    const { bot, connected, muted, away } = player;
    // In a pause nobody becomes away, but the server counts the time all the same.
    const canBeLent = visit.view.phase !== "finished" && (bot || away || (!connected && visit.view.paused));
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
        h("span.faint", null, standing(visit, seat)),
      ),
      seat !== visit.seat &&
        h(
          "div.host-buttons",
          null,
          canBeLent &&
            button(
              bot ? t("Give this seat away", "Céder cette place") : t("New link to this seat", "Nouveau lien vers sa place"),
              () => this.#issueLink(seat),
            ),
          !bot && connected && button(t("Make host", "Nommer hôte"), () => this.#handOver(seat)),
          !bot &&
            button(muted ? t("Unmute", "Rendre la parole") : t("Mute", "Faire taire"), () =>
              visit.order("mute", { seat, muted: !muted }),
            ),
          !(bot && seatNeeded) && button(t("Remove", "Retirer"), () => removePlayer(visit, seat)),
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
      this.visit.view.phase !== "finished" && h("div.host-buttons", null, lockButton(this.visit)),
      keptOut(this.visit),
      issued &&
        dialog(
          {
            title: t("Link to {name}’s seat", "Lien vers la place de {name}", { name: issued.name }),
            close: () => (this.#issued = null),
          },
          h(
            "p",
            null,
            t(
              "It works once. Whoever opens it gets the seat and its cards, and the table is told who.",
              "Il ne sert qu’une fois. Qui l’ouvre prend la place et ses cartes, et la table voit son nom.",
            ),
          ),
          secretLink(issued.address),
        ),
    ];
  }
}
