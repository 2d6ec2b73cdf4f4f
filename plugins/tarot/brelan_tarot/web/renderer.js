// Tarot in the browser. The hand is the generic table's: it plays, discards and shows a poignée from the offers.

import { cardName, h, rankLetter, suitSign, t, useStyles } from "/brelan.js";
import { Centre, contractName } from "./centre.js";
import { scoreSheet } from "./score.js";

/** @import {Cover, Parts, Table, TableEvent} from "/brelan.js" */

useStyles(new URL("tarot.css", import.meta.url));

/** @returns {Cover} */
export function cover() {
  const blurb = t(
    "Bid, take the chien, and hunt the Petit.",
    "Enchérir, prendre le chien, chasser le Petit.",
  );
  return { cards: ["1T", "EX", "21T"], blurb };
}

/** @param {string} code */
function calledBadge(code) {
  const label = t(`Calls the ${cardName(code)}`, `Appelle : ${cardName(code)}`);
  return h(
    "span.badge.tarot-called",
    { role: "img", "aria-label": label, title: label },
    rankLetter(code.slice(0, -1)),
    suitSign(code.slice(-1)),
  );
}

/** @param {Table} table @param {number} seat */
function badges(table, seat) {
  const { bids, taker, contract, partner, called, tricks, dealer, phase } = table.view;
  if (taker === undefined) {
    const bid = bids?.[seat];
    if (bid) return h("span.badge", { class: { bright: bid !== "pass" } }, contractName(table, bid));
    return seat === dealer && h("span.badge", null, t("Dealer", "Donneur"));
  }
  const won = phase === "play" ? tricks[seat] : 0;
  return [
    seat === taker && h("span.badge.bright", null, contractName(table, contract)),
    seat === taker && called && partner === undefined && calledBadge(called),
    seat === partner && h("span.badge.bright", null, t("Partner", "Appelé")),
    won > 0 && h("span.badge", null, won, won > 1 ? t(" tricks", " plis") : t(" trick", " pli")),
  ];
}

/** @param {Table} table */
function status(table) {
  const { phase, turn, taker, last_trick: last } = table.view;
  const who = table.name(turn[0] ?? taker);
  const discard = table.offer("discard");
  if (discard) return t(`Set ${discard.cards.pick} cards aside`, `Écartez ${discard.cards.pick} cartes`);
  if (table.offer("bid")) return t("Your bid", "À vous de parler");
  if (table.offer("call"))
    return t("Call a card: its holder is your partner", "Appelez une carte : qui la tient joue avec vous");
  if (turn.length > 0 && turn[0] === table.seat)
    return phase === "play"
      ? t("Your turn", "À vous de jouer")
      : t("Will you announce…", "Annoncez-vous…");
  if (phase === "play" && turn.length === 0 && last)
    return t(`${table.name(last.winner)} takes the trick`, `${table.name(last.winner)} remporte le pli`);
  /** @type {Record<string, string>} */
  const others = {
    bidding: t(`${who} is bidding`, `${who} réfléchit`),
    chien: t(`The chien goes to ${who}`, `Le chien va à ${who}`),
    discard: t(`${who} is discarding`, `${who} fait son écart`),
    call: t(`${who} is calling a partner`, `${who} appelle`),
    play: t(`${who} to play`, `À ${who} de jouer`),
    score: t("The next deal is coming", "La donne suivante arrive"),
    redeal: t("The cards are dealt again", "On redistribue"),
  };
  return others[phase];
}

/** @param {Table} table @param {TableEvent} event */
function speak(table, { kind, seat, label, card: called }) {
  if (kind === "declared") table.bubble(seat, `${label}${t("!", " !")}`);
  if (kind === "called")
    table.bubble(seat, t(`I call the ${cardName(called)}`, `J’appelle : ${cardName(called)}`));
}

function help() {
  const lines = [
    t(
      "The highest bidder plays against the others, and needs 56, 51, 41 or 36 points with 0, 1, 2 or 3 bouts: the 1 and 21 of trumps, and the Excuse.",
      "Le preneur joue contre les autres. Il lui faut 56, 51, 41 ou 36 points avec 0, 1, 2 ou 3 bouts : le 1 et le 21 d’atout, et l’Excuse.",
    ),
    t(
      "Follow suit, or else trump, and beat the highest trump if you can. Tap a dimmed card to learn why it cannot be played.",
      "Fournissez, sinon coupez, et montez à l’atout si vous le pouvez. Touchez une carte grisée pour savoir pourquoi elle ne va pas.",
    ),
    t(
      "A bout or a king counts 4½, a queen 3½, a cavalier 2½, a jack 1½, and any other card ½.",
      "Un bout ou un roi vaut 4½, une dame 3½, un cavalier 2½, un valet 1½, toute autre carte ½.",
    ),
  ];
  return lines.map((line) => h("p", null, line));
}

/** @param {Table} table @returns {Parts} */
export default function tarot(table) {
  const centre = new Centre(table);
  /** The server says why, in a sentence. @param {string} code */
  const refuse = (code) =>
    table.offer("play")?.card.includes(code) === false && table.act({ type: "play", card: code });
  return {
    anticlockwise: true,
    centre: () => centre.draw(),
    badges: (seat) => badges(table, seat),
    status: () => status(table),
    controls: () => [
      table.controls((table.view.actions ?? []).filter(({ type }) => type !== "bid" && type !== "call")),
      centre.reminders(),
    ],
    hand: () => ({ refuse }),
    scores: () => scoreSheet(table),
    ending: () => scoreSheet(table),
    dialogs: () => centre.dialogs(),
    event: (event) => speak(table, event),
    help,
  };
}
