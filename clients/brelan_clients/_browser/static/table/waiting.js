// Before the game: the door, at which a visitor gives a name, and the waiting room.

import { addBot } from "../host/players.js";
import { tableLink } from "../page/address.js";
import { h } from "../page/dom.js";
import { lonePanel, nameField } from "../page/frame.js";
import { iconButton } from "../page/icons.js";
import { listed, t } from "../page/language.js";
import { absence, avatar } from "./cloth.js";
import { invitation } from "./invite.js";

/** @import {Visit} from "../server/visit.js" */

const EMPTY_CHAIRS_SHOWN = 3;

/** @param {Visit} visit */
export function door(visit) {
  const names = listed(visit.seats.map((seat) => visit.name(seat)));
  const closed =
    visit.view.phase === "finished"
      ? t("The game is over.", "La partie est finie.")
      : t(
          "No seat is free. The host can give you a bot’s.",
          "Aucune place n’est libre. L’hôte peut vous donner celle d’un robot.",
        );
  return lonePanel(
    visit.game?.title ?? visit.view.game,
    h("p.faint", null, `Table ${visit.code}`, names && ` · ${names}`),
    h(
      "form.stack",
      { onsubmit: () => (visit.canSit ? visit.sit() : visit.watch()) },
      nameField({ mounted: (/** @type {HTMLElement} */ input) => input.focus() }),
      !visit.canSit && h("p", null, closed),
      h(
        "div.buttons",
        null,
        h(
          "button",
          { type: visit.canSit ? "button" : "submit", onclick: visit.canSit && (() => visit.watch()) },
          t("Watch", "Regarder"),
        ),
        visit.canSit && h("button.primary", null, t("Sit down", "S’asseoir")),
      ),
    ),
  );
}

/** @param {Visit} visit @param {number} seat */
function guest(visit, seat) {
  const player = visit.view.players[seat];
  const level = visit.game?.bots.find(({ name }) => name === player.level)?.title;
  const note = seat === visit.seat ? t("you", "vous") : (level ?? absence(player));
  const remove = () => visit.order("remove", { seat });
  return h(
    "li.row",
    { key: seat },
    avatar(visit, seat),
    h("div.grow", null, h("bdi", null, player.name), note && h("p.faint", null, note)),
    visit.hosting &&
      seat !== visit.seat &&
      iconButton("close", t(`Remove ${player.name}`, `Retirer ${player.name}`), { onclick: remove }),
  );
}

/** @param {Visit} visit */
export function waitingRoom(visit) {
  const { seats, view } = visit;
  const missing = (visit.game?.seats[0] ?? 0) - seats.length;
  const chairs = Math.min(
    view.capacity - seats.length,
    Math.max(missing, EMPTY_CHAIRS_SHOWN - seats.length, 1),
  );
  const needed = t(
    `${missing} more to start: wait for a friend, or add a bot.`,
    `Encore ${missing} pour commencer : attendez un ami, ou ajoutez un robot.`,
  );
  return h(
    "section.sheet",
    null,
    h(
      "div.waiting",
      null,
      h(
        "div.panel",
        null,
        h("h2", null, t("Invite your friends", "Invitez vos amis")),
        invitation(visit.code, tableLink(visit.code)),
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
        ),
        h(
          "ul.rows",
          null,
          seats.map((seat) => guest(visit, seat)),
          Array.from({ length: chairs }, () =>
            h("li.row.faint", null, h("span.avatar.vacant"), t("Free seat", "Place libre")),
          ),
        ),
        visit.seat === null &&
          visit.canSit &&
          h("button", { onclick: () => visit.stopWatching() }, t("Sit down", "S’asseoir")),
        visit.hosting
          ? [
              addBot(visit),
              missing > 0 && h("p.faint", null, needed),
              h(
                "button.primary",
                { disabled: missing > 0, onclick: () => visit.order("start") },
                t("Start the game", "Commencer la partie"),
              ),
            ]
          : h(
              "p.faint",
              { role: "status" },
              t("The host will start the game.", "L’hôte va lancer la partie."),
            ),
      ),
    ),
  );
}
