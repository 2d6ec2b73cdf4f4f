// Mao in the browser. Nothing here depends on which rules are in force: every card can be played at any time,
// and the only phrases on offer are those that this table has heard.

import { deal, h, t, toast, useStyles } from "/brelan.js";
import { Calls } from "./calls.js";
import { Centre } from "./centre.js";
import { Deeds } from "./deeds.js";
import { Invention } from "./invention.js";
import { Notes } from "./notes.js";
import { Notices } from "./notices.js";
import { Questions } from "./questions.js";
import { reveal } from "./reveal.js";
import { Speech } from "./speech.js";

/** @import {Parts, Table, TableEvent} from "/brelan.js" */

useStyles(new URL("mao.css", import.meta.url));
useStyles(new URL("speech.css", import.meta.url));
useStyles(new URL("questions.css", import.meta.url));
useStyles(new URL("builder.css", import.meta.url));
useStyles(new URL("inventor.css", import.meta.url));

/** The events that tell how play stands, for someone who has to work out whose turn it is. */
const MOVES = ["deal", "played", "drew", "returned", "timed_out", "out", "came_back", "deal_over"];

/** @param {Table} table @param {number} seat */
function badges(table, seat) {
  const { out = [], resting = [], point_of_order: caller } = table.view;
  return [
    out.includes(seat) && h("span.badge.bright", null, t("Out", "Sorti")),
    resting.includes(seat) && h("span.badge.quiet", null, t("dozing", "assoupi")),
    caller === seat && h("span.badge.bright", null, t("Point of order", "Point d’ordre")),
  ];
}

/** @param {Table} table */
function status(table) {
  const { phase, turn } = table.view;
  if (phase === "between_deals") return t("Between deals", "Entre deux donnes");
  if (phase !== "playing") return t("Play has stopped", "Le jeu est arrêté");
  if (turn.length === 0) {
    const last = table.events.findLast(({ kind }) => MOVES.includes(kind));
    return last?.kind === "deal"
      ? t("{name} begins.", "{name} commence.", { name: table.name(last.first) })
      : (last?.text ?? "");
  }
  return turn[0] === table.seat
    ? t("Your turn", "À vous de jouer")
    : t("{name} to play", "À {name} de jouer", { name: table.name(turn[0]) });
}

/** Only what everyone can see is awaited: a chime would tell the room of a question asked in secret. @param {Table} table */
function awaited(table) {
  const { question, poll } = table.view;
  const voting = table.offer("vote") || (poll && question === poll);
  return voting && t("Your vote", "Votre vote");
}

/** With a keyboard up there is no room for bubbles, so the status also has the words since the last move. @param {Table} table */
function lastWords(table) {
  const last = table.events.findLast(({ kind }) => kind === "said" || kind === "did" || MOVES.includes(kind));
  return last && !MOVES.includes(last.kind) && h("span.mao-last-words", null, last.text);
}

/** @param {Table} table @param {TableEvent} event */
function show(table, event) {
  const { kind, seat } = event;
  /** One's own cards fly to the hand by themselves. @param {number} count */
  const take = (count) => seat !== table.seat && deal("stock", `seat-${seat}`, count);
  if (kind === "said") table.bubble(seat, event.words);
  if (kind === "did") table.bubble(seat, `✱ ${event.gesture}`, "aside");
  if (kind === "drew" || kind === "took") take(event.count);
  if (kind === "accused")
    table.bubble(
      seat,
      `${table.name(event.accused)}${t(":", " :")} ${table.label(event.reason)}${t("!", " !")}`,
    );
  if (kind === "penalty") {
    table.bubble(seat, t("Penalty!", "Pénalité !"), "alarm");
    take(event.cards);
  }
  if (kind === "too_late") toast(event.text);
}

function help() {
  const lines = [
    t(
      "The rules are not told. Watch, try, and learn from the penalties.",
      "Les règles ne se disent pas. Observez, essayez, et apprenez de vos pénalités.",
    ),
    t(
      "Choose a card to play it, or the stock to draw. What is in the speech line is said with that move; Say says it by itself.",
      "Choisissez une carte pour la jouer, ou la pioche pour piocher. Ce qui est dans la ligne de parole est dit avec ce coup ; Dire le dit seul.",
    ),
    t(
      "A phrase heard at this table gets a key: its words put it in the line, and its arrow says it. A rank and then a suit name a card; a suit by itself is said at once. The chat is speech too.",
      "Une phrase entendue à cette table a sa touche : ses mots la mettent dans la ligne, et sa flèche la dit. Une valeur puis une couleur nomment une carte ; une couleur seule est dite aussitôt. La discussion compte aussi comme parole.",
    ),
    t(
      "Your clocks wait while you type. Notes keeps your guesses, and lists the latest penalties.",
      "Le temps s’arrête pour vous pendant que vous écrivez. Notes garde vos hypothèses, et liste les dernières pénalités.",
    ),
  ];
  return lines.map((line) => h("p", null, line));
}

/** @param {Table} table @returns {Parts} */
export default function mao(table) {
  const speech = new Speech(table);
  const deeds = new Deeds(table, speech);
  const invention = new Invention(table);
  const centre = new Centre(table, speech);
  const notices = new Notices(table, speech);
  const questions = new Questions(table);
  const calls = new Calls(table);
  const notes = new Notes(table, calls);
  const notesButton = () => h("button.small", { onclick: () => notes.open() }, t("Notes", "Notes"));
  return {
    // A clock that stood still would tell that a duty is open.
    hideClock: true,
    centre: () => centre.draw(),
    caption: () => calls.draw(() => notes.open()),
    badges: (seat) => badges(table, seat),
    status: () => [h("span", null, status(table)), lastWords(table)],
    awaited: () => awaited(table),
    controls: () => [
      notices.draw(),
      questions.draw(),
      invention.invitation(),
      table.offer("say") && speech.draw([deeds.buttons(), notesButton()]),
    ],
    hand: () => ({
      playable: table.offer("play")?.card ?? [],
      play: (card) => speech.move({ type: "play", card }),
    }),
    dialogs: () => [deeds.dialog(), notes.dialog(), invention.dialog()],
    ending: () => reveal(table),
    help: () => [help(), invention.ownRules()],
    event(event) {
      show(table, event);
      centre.notice(event);
      calls.notice(event);
      deeds.notice(event);
      questions.notice(event);
      invention.notice(event);
    },
  };
}
