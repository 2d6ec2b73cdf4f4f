// The waiting room: who sits where, and the host's way to start.

import { addBot, keptOut, lockButton, removePlayer } from "../host/players.js";
import { tableLink } from "../page/address.js";
import { dialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { field, textInput } from "../page/form.js";
import { link, setName } from "../page/frame.js";
import { icon, iconButton } from "../page/icons.js";
import { listed, t } from "../page/language.js";
import { ticket } from "../page/memory.js";
import { connection } from "../server/connection.js";
import { avatar, standing, teamHue } from "./cloth.js";
import { invitation } from "./invite.js";

/** @import {Visit} from "../server/visit.js" */

/** At a larger table, only the next free seat is shown. */
const ALL_SHOWN_UP_TO = 6;

export class WaitingRoom {
  /** The name of the player whom the host is moving. */
  #moving = "";
  /** What is being typed as a new name. @type {string | null} */
  #newName = null;

  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  get #fewest() {
    return this.visit.game?.seats[0] ?? 0;
  }

  /** The team of a seat, if the game has teams. Once there are enough players, the gaps count as closed. @param {number} seat */
  #teamOf(seat) {
    const { game, seats } = this.visit;
    const teams = game?.partnerships ?? 0;
    const count = Math.max(this.#fewest, seats.length);
    const place = seats.length >= this.#fewest ? seats.indexOf(seat) : seat;
    return teams > 0 && count > teams && count % teams === 0 && place >= 0 ? place % teams : null;
  }

  /** @param {number} seat */
  #teamNote(seat) {
    const team = this.#teamOf(seat);
    if (team === null) return "";
    const own = this.visit.seat;
    const name = t("team {letter}", "équipe {letter}", { letter: "ABCDEFGH"[team] });
    const isPartner = own !== null && own !== seat && this.#teamOf(own) === team;
    return isPartner ? `${name}, ${t("with you", "avec vous")}` : name;
  }

  /** The seat of the player being moved, if one is. */
  get #movingFrom() {
    const { seats, hosting } = this.visit;
    return hosting ? seats.find((seat) => this.visit.name(seat) === this.#moving) : undefined;
  }

  /** While the host moves a player, each row has only this. @param {number} seat @param {number} from */
  #destination(seat, from) {
    if (seat === from)
      return h("button.small", { key: "stay", onclick: () => (this.#moving = "") }, t("Cancel", "Annuler"));
    const name = this.#moving;
    const put = async () => {
      await this.visit.order("swap_seats", { seat: from, other: seat });
      this.#moving = "";
    };
    const label = t("Put {name} in seat {seat}", "Mettre {name} à la place {seat}", { name, seat: seat + 1 });
    return h("button.small.primary", { key: "put", "aria-label": label, onclick: put }, t("Put here", "Mettre ici"));
  }

  /** @param {number} seat */
  #playersTools(seat) {
    const { visit } = this;
    const name = visit.name(seat);
    return [
      seat === visit.seat &&
        iconButton("pen", t("Change your name", "Changer de nom"), { onclick: () => (this.#newName = name) }),
      visit.hosting &&
        seat !== visit.seat &&
        iconButton("close", t(
          "Remove {name}",
          "Retirer {name}",
          { name },
        ), { onclick: () => removePlayer(visit, seat) }),
      visit.hosting &&
        iconButton("swap", t("Move {name}", "Déplacer {name}", { name }), { onclick: () => (this.#moving = name) }),
    ];
  }

  /** @param {number} seat */
  #sitHere(seat) {
    const { visit } = this;
    const label = t("Sit here: seat {seat}", "S’asseoir ici : place {seat}", { seat: seat + 1 });
    const sit = () => (visit.seat === null ? visit.stopWatching(seat) : visit.moveTo(seat));
    return (
      (visit.seat !== null || visit.canSit) &&
      h("button.small", { key: "sit", "aria-label": label, onclick: sit }, t("Sit here", "S’asseoir ici"))
    );
  }

  /** @param {number} seat */
  #row(seat) {
    const { visit } = this;
    const player = visit.seats.includes(seat) ? visit.view.players[seat] : null;
    const team = this.#teamOf(seat);
    const level = visit.game?.bots.find(({ name }) => name === player?.level)?.title;
    const notes = [player && (level ?? standing(visit, seat)), this.#teamNote(seat)].filter(Boolean);
    const from = this.#movingFrom;
    const usualTools = player ? this.#playersTools(seat) : this.#sitHere(seat);
    return h(
      "li.row",
      {
        key: seat,
        class: { free: !player, moving: seat === from, "in-team": team !== null },
        style: team === null ? {} : { "--team": teamHue(team) },
      },
      player ? avatar(visit, seat) : h("span.avatar.vacant"),
      h(
        "div.grow",
        null,
        player ? h("bdi", null, player.name) : t("Free seat", "Place libre"),
        notes.length > 0 && h("p.faint", null, notes.join(" · ")),
      ),
      from === undefined ? usualTools : this.#destination(seat, from),
    );
  }

  #rows() {
    const { seats, view } = this.visit;
    const enough = Math.max((seats.at(-1) ?? 0) + 2, this.#fewest, 3);
    const shown = view.capacity <= ALL_SHOWN_UP_TO ? view.capacity : Math.min(view.capacity, enough);
    return Array.from({ length: shown }, (_, seat) => this.#row(seat));
  }

  #nameDialog() {
    const save = async () => {
      const name = this.#newName ?? "";
      if (!(await this.visit.rename(name))) return;
      setName(name);
      this.#newName = null;
    };
    const input = textInput(this.#newName ?? "", (name) => (this.#newName = name), {
      required: true,
      autofocus: true,
      maxlength: connection.limits.name_length,
      mounted: (/** @type {HTMLInputElement} */ field) => field.select(),
    });
    return dialog(
      { title: t("Change your name", "Changer de nom"), close: () => (this.#newName = null) },
      h(
        "form.stack",
        { onsubmit: save },
        field(t("Your name", "Votre nom"), input),
        h("button.primary", null, t("Save", "Enregistrer")),
      ),
    );
  }

  /** What the host should know before starting. */
  #advice() {
    const { seats, view, game } = this.visit;
    const missing = this.#fewest - seats.length;
    if (missing > 0) {
      return t(
        "{missing} more to start: wait for a friend, or add a bot.",
        "Encore {missing} pour commencer : attendez un ami, ou ajoutez un robot.",
        { missing },
      );
    }
    const absent = listed(seats.filter((seat) => !view.players[seat].connected).map((seat) => this.visit.name(seat)));
    const standIn = game?.drop_in ? "" : t(" A bot would play in the meantime.", " Un robot jouerait en attendant.");
    return absent && t("Not here: {absent}.", "Pas là : {absent}.", { absent }) + standIn;
  }

  #hostsPart() {
    const { visit } = this;
    const advice = this.#advice();
    return [
      h(
        "div.host-buttons",
        null,
        visit.seats.length > 1 &&
          h(
            "button.small",
            { onclick: () => visit.order("shuffle_seats") },
            icon("swap"),
            t("Shuffle the seats", "Tirer les places"),
          ),
        lockButton(visit),
      ),
      keptOut(visit),
      advice && h("p.faint", null, advice),
      h(
        "div.to-start",
        null,
        addBot(visit),
        h(
          "button.primary",
          { disabled: visit.seats.length < this.#fewest, onclick: () => visit.order("start") },
          t("Start the game", "Commencer la partie"),
        ),
      ),
    ];
  }

  #guestsPart() {
    const { players } = this.visit.view;
    const host = players.find(({ host, connected }) => host && connected)?.name;
    const words = host
      ? t("{host} will start the game.", "{host} va lancer la partie.", { host })
      : t("The host will start the game.", "L’hôte va lancer la partie.");
    const seconds = connection.limits.host_away_seconds;
    const absence = t(
      "The host is not here. After {seconds} seconds, one of you can start the game.",
      "L’hôte n’est pas là. Au bout de {seconds} secondes, l’un de vous pourra lancer la partie.",
      { seconds },
    );
    return h("p.faint", { role: "status" }, !host && players.some(({ host }) => host) ? absence : words);
  }

  draw() {
    const { visit } = this;
    const { seats, view, code } = visit;
    const { follows } = ticket(code);
    return h(
      "section.sheet",
      null,
      h(
        "div.waiting",
        { class: { gathered: seats.length > 1 } },
        h(
          "div.panel.inviting",
          null,
          h("h2", null, t("Invite your friends", "Invitez vos amis")),
          invitation(code, tableLink(code)),
          follows && link("a.button", follows, {}, t("Last game’s scores", "Scores de la partie précédente")),
        ),
        h(
          "div.panel",
          null,
          h(
            "h2",
            null,
            t("Players", "Joueurs"),
            " ",
            h("span.faint", null, `${seats.length}/${view.capacity}`),
            view.table_locked && [" ", h("span.tag", null, t("Locked", "Verrouillée"))],
          ),
          h("ul.rows.places", null, this.#rows()),
          visit.seat === null &&
            visit.canSit &&
            h("button", { onclick: () => visit.stopWatching() }, t("Sit down", "S’asseoir")),
          visit.hosting ? this.#hostsPart() : this.#guestsPart(),
        ),
      ),
      this.#newName !== null && this.#nameDialog(),
    );
  }
}
