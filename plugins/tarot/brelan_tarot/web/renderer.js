// Tarot in the browser. The hand is the generic table's: it plays, discards and shows a poignée from the offers.

import { cardName, h, listed, t, useStyles } from "/brelan.js";
import { centre } from "./centre.js";
import { badges } from "./deal.js";
import { help } from "./help.js";
import { Reminders } from "./reminders.js";
import { scoreSheet } from "./score.js";

/** @import {Parts, Table, TableEvent} from "/brelan.js" */

useStyles(new URL("tarot.css", import.meta.url));
useStyles(new URL("score.css", import.meta.url));

/** @param {Table} table */
function afterTheScore(table) {
  const { turn, deal, options } = table.view;
  if (table.offer("ready")) return t("Read the score, then go on", "Lisez la marque, puis continuez");
  const readers = listed(turn.map(table.name));
  const limit = `${options.read_seconds} s`;
  if (turn.length > 0)
    return t("Waiting for {readers}, {limit} at most", "On attend {readers}, {limit} au plus", { readers, limit });
  return deal < options.deals
    ? t("The next deal is coming", "La donne suivante arrive")
    : t("That was the last deal", "C’était la dernière donne");
}

/** @param {Table} table */
function status(table) {
  const { phase, turn, taker, prompt, last_trick: last } = table.view;
  if (prompt) return prompt;
  if (phase === "score") return afterTheScore(table);
  if (phase === "play" && turn.length === 0 && last)
    return t("{name} takes the trick", "{name} remporte le pli", { name: table.name(last.winner) });
  const who = table.name(turn[0] ?? taker);
  /** @type {Record<string, string>} */
  const others = {
    bidding: t("{who} is bidding", "{who} réfléchit", { who }),
    chien: t("The chien goes to {who}", "Le chien va à {who}", { who }),
    discard: t("{who} is discarding", "{who} fait son écart", { who }),
    call: t("{who} is calling a partner", "{who} appelle", { who }),
    announce: t("{who} may make an announcement", "{who} peut faire une annonce", { who }),
    play: t("{who} to play", "À {who} de jouer", { who }),
    redeal: t("The deal is void, and is dealt again", "La donne est annulée : on redistribue"),
  };
  return others[phase];
}

/** Bids and the call are made on the cloth. @param {Table} table */
function controls(table) {
  const { actions = [], deal, options } = table.view;
  if (!table.offer("ready"))
    return table.controls(actions.filter(({ type }) => type !== "bid" && type !== "call"));
  const next = deal < options.deals ? t("Next deal", "Donne suivante") : t("Final scores", "Scores finaux");
  return h("button.primary", { onclick: () => table.act({ type: "ready" }) }, next);
}

/** @param {Table} table @param {TableEvent} event */
function speak(table, { kind, seat, label, card: called }) {
  if (kind === "declared") table.bubble(seat, `${label}${t("!", " !")}`);
  if (kind === "called")
    table.bubble(seat, t("I call the {card}", "J’appelle : {card}", { card: cardName(called) }));
}

/** @param {Table} table @returns {Parts} */
export default function tarot(table) {
  const reminders = new Reminders(table);
  return {
    anticlockwise: true,
    // Readers have the turn, but not its clock.
    get hideClock() {
      return table.view.phase === "score";
    },
    centre: () => centre(table),
    caption: () => reminders.caption(),
    badges: (seat) => badges(table, seat),
    status: () => status(table),
    controls: () => [controls(table), reminders.buttons()],
    scores: () => scoreSheet(table),
    ending: () => scoreSheet(table),
    dialogs: () => reminders.dialog(),
    event: (event) => speak(table, event),
    help: () => help(table),
  };
}
