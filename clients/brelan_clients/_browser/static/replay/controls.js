// What moves a replay: its buttons, its slider, and the choice of a deal and of whose eyes to see through.

import { h } from "../page/dom.js";
import { iconButton } from "../page/icons.js";
import { t } from "../page/language.js";

/** @import {Playback} from "./playback.js" */

/** Whoever moves it by hand stops it. @param {Playback} playback @param {number} place */
export function moveTo(playback, place) {
  playback.pause();
  playback.goTo(place);
}

/** @param {string} label @param {string | number} value @param {[string | number, string][]} choices @param {(value: string) => void} choose */
function picker(label, value, choices, choose) {
  const onchange = (/** @type {any} */ { target }) => choose(target.value);
  const options = choices.map(([each, words]) => h("option", { value: each }, words));
  return h("select", { "aria-label": label, value, onchange }, options);
}

/** @param {Playback} playback */
function deals(playback) {
  const { deals } = playback.recording;
  if (deals.length < 2) return h("span");
  const current = deals.findLast((place) => place <= playback.place) ?? deals[0];
  /** @type {[number, string][]} */
  const choices = deals.map((place, index) => [place, t("Deal {number}", "Donne {number}", { number: index + 1 })]);
  return picker(t("Go to a deal", "Aller à une donne"), current, choices, (place) => moveTo(playback, Number(place)));
}

/** @param {Playback} playback */
function eyes(playback) {
  if (!playback.recording.open || playback.view.players.length === 0) return h("span");
  /** @type {[number, string][]} */
  const seats = playback.view.players.map(({ name }, seat) => [seat, name]);
  return picker(
    t("Whose cards are shown", "Cartes montrées"),
    playback.eyes,
    [["all", t("All hands", "Tous les jeux")], ...seats],
    (chosen) => playback.lookThrough(chosen === "all" ? chosen : Number(chosen)),
  );
}

/** @param {Playback} playback */
export function controls(playback) {
  const { place, last, playing, recording } = playback;
  const position = t("{place} of {count}", "{place} sur {count}", { place: place + 1, count: last + 1 });
  return h(
    "div.replay-controls",
    null,
    h(
      "div.replay-line",
      null,
      h("input", {
        type: "range",
        min: 0,
        max: last,
        value: place,
        "aria-label": t("Place in the game", "Moment de la partie"),
        "aria-valuetext": position,
        oninput: (/** @type {any} */ { target }) => moveTo(playback, Number(target.value)),
      }),
      h("span.faint", { "aria-hidden": true }, `${place + 1}/${last + 1}`, recording.state === "coming" && "…"),
    ),
    deals(playback),
    h(
      "div.replay-buttons",
      null,
      iconButton("back", t("Step back", "Reculer"), {
        "aria-disabled": place === 0,
        onclick: () => moveTo(playback, place - 1),
      }),
      playing
        ? iconButton("pause", t("Pause", "Pause"), { onclick: () => playback.pause() })
        : iconButton("resume", t("Play the replay", "Lancer la lecture"), { onclick: () => playback.play() }),
      iconButton("forward", t("Step forward", "Avancer"), {
        "aria-disabled": place === last,
        onclick: () => moveTo(playback, place + 1),
      }),
    ),
    eyes(playback),
  );
}
