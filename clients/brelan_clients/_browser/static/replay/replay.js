// The screen of a finished game that is played again, on its own table.

import { h, redraw } from "../page/dom.js";
import { link, lonePanel, topBar } from "../page/frame.js";
import { listed, t } from "../page/language.js";
import { announce } from "../page/notices.js";
import { connection } from "../server/connection.js";
import { EVENTS_KEPT } from "../server/viewpoint.js";
import { Hand } from "../table/hand.js";
import { Lines } from "../table/log.js";
import { Panels } from "../table/panels.js";
import { Scene } from "../table/scene.js";
import { controls, moveTo } from "./controls.js";
import { allHands } from "./hands.js";
import { Playback } from "./playback.js";

/** @import {TableEvent} from "../server/messages.js" */

/** @type {import("../table/scene.js").Player} */
const ONLOOKER = {
  act: async () => false,
  previewRule: async () => ({}),
  controls: () => null,
  typing: () => {},
  lifted: () => false,
};
/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };
const LINES_OF_NEWS = 4;

export class Replay {
  #hand = new Hand();
  #lines = new Lines();
  #panels = new Panels(() => [
    { tab: "log", title: t("Log", "Journal") },
    { tab: "scores", title: t("Scores", "Scores") },
  ]);
  /** What the bot would have done at this moment. @type {{seat: number, text: string, cards: string[]} | null} */
  #advice = null;

  /** @param {string} code */
  constructor(code) {
    const playback = (this.playback = new Playback(code));
    this.scene = new Scene(playback, ONLOOKER);
    playback.onMove = (events) => this.#moved(events);
    addEventListener("keydown", this.#keyDown);
  }

  close() {
    removeEventListener("keydown", this.#keyDown);
    this.playback.close();
  }

  title() {
    return `${t("Replay", "Revoir")} · ${this.#gameTitle} ${this.playback.code} · Brelan`;
  }

  get #gameTitle() {
    const { game } = this.playback.recording;
    return connection.games.find(({ name }) => name === game)?.title ?? game;
  }

  /** @param {TableEvent[] | null} events null after a jump */
  #moved(events) {
    const { playback } = this;
    this.#advice = null;
    this.#lines.following = true;
    // A renderer remembers what it was told, so after a jump it starts again, as for someone who has just come in.
    if (!events) this.scene = new Scene(playback, ONLOOKER);
    if (!playback.moment?.view) return;
    this.scene.lastLook.view = playback.lastPosition;
    this.scene.reminders.follow();
    if (events) this.scene.tell(events);
  }

  /** @param {number} seat @param {number} step */
  async #askTheBot(seat, step) {
    this.playback.pause();
    const text = t("The bot is thinking…", "Le robot réfléchit…");
    const advice = (this.#advice = { seat, text, cards: /** @type {string[]} */ ([]) });
    try {
      const hint = await this.playback.recording.hint(seat, step);
      advice.text = hint.text;
      advice.cards = Object.values(hint.action).flat();
    } catch (error) {
      advice.text = /** @type {Error} */ (error).message;
    }
    announce(advice.text);
  }

  #hint() {
    const { game, recording, view, eyes, moment } = this.playback;
    if (!game?.hints || !recording.open || !moment) return null;
    const seat = view.turn.find((other) => eyes === "all" || other === eyes);
    if (this.#advice) return h("p.bot-hint", null, this.#advice.text);
    return h(
      "button.small.bot-hint",
      { disabled: seat === undefined, onclick: () => this.#askTheBot(seat ?? 0, moment.step) },
      t("What would the bot play?", "Que jouerait le robot ?"),
    );
  }

  /** An event's sentence, with who was told it if we were not, and the game's remark. @param {TableEvent} event */
  #words = (event) => {
    const { playback } = this;
    const { text, to, remark } = event;
    /** @param {number} seat */
    const name = (seat) => (seat < 0 ? t("the spectators", "les spectateurs") : playback.name(seat));
    const names = playback.moment?.view && !playback.wasSeen(event) && listed(to.map(name));
    return [
      names ? h("i", null, t("To {names}: ", "Pour {names} : ", { names })) : null,
      text,
      typeof remark === "string" && h("span.remark", null, remark),
    ];
  };

  #log() {
    const { story } = this.playback;
    return this.#lines.draw(story.slice(-EVENTS_KEPT), story.length, this.#words);
  }

  #news() {
    const news = this.playback.news.filter(({ kind, text }) => text && kind !== "dealt");
    // A remark is what the reader came for, so it goes where it cannot be scrolled out of sight.
    const shown = news.some(({ remark }) => remark) ? news.filter(({ remark }) => remark) : news.slice(-LINES_OF_NEWS);
    const lines = shown.map((event) => [this.#words(event), " "]);
    return h("div.replay-news", null, h("p", { key: this.playback.place, tabindex: 0 }, lines), this.#hint());
  }

  #cards() {
    const { playback, scene } = this;
    if (playback.showsAll) return allHands(playback, this.#advice);
    return playback.view.hand && this.#hand.draw({ cards: scene.cards(), advised: this.#advice?.cards });
  }

  #table() {
    const { playback, scene } = this;
    if (!playback.moment?.view) {
      const why = t(
        "The game or its rules have changed since, so the cards cannot be shown here.",
        "Le jeu ou ses règles ont changé depuis : les cartes ne peuvent pas être montrées ici.",
      );
      return h("section.replay-story", null, h("p.faint", null, why), this.#log());
    }
    const back = link("a.button", undefined, {}, t("Back to the lobby", "Retour à l’accueil"));
    if (scene.over) return scene.ending(h("div.buttons", null, back));
    return [scene.cloth(null), h("section.dock", null, this.#news(), this.#cards()), scene.dialogs()];
  }

  #keyDown = (/** @type {KeyboardEvent} */ event) => {
    const inUse = event.target instanceof Element && event.target.closest("input, select, dialog, .hand");
    if (!(event.key in STEP_KEYS) || inUse || event.altKey || event.metaKey) return;
    moveTo(this.playback, this.playback.place + STEP_KEYS[event.key]);
    redraw();
  };

  #withoutTable() {
    const { code, recording } = this.playback;
    if (recording.state === "coming" || this.playback.moment) {
      const coming = h("p.faint", { role: "status" }, t("Fetching the game…", "Chargement de la partie…"));
      return [topBar(null), h("main.lone", null, coming)];
    }
    const why = recording.trouble || t("No game was played at this table.", "Aucune partie n’a été jouée à cette table.");
    return lonePanel(
      t("Table {code}", "Table {code}", { code }),
      h("p", { role: "alert" }, why),
      link("a.button", undefined, {}, t("Back to the lobby", "Retour à l’accueil")),
    );
  }

  draw() {
    const { playback, scene } = this;
    const { moment, recording } = playback;
    if (!moment || (moment.view && !scene.prepare())) return this.#withoutTable();
    const tag = h("span.tag", null, t("Replay", "Revoir"));
    const title = h("h1", null, this.#gameTitle, " ", h("code", null, playback.code), tag);
    const pages = {
      log: () => this.#log(),
      scores: () => h("div.side-page", { tabindex: 0 }, scene.scores()),
    };
    return [
      topBar(title, moment.view && this.#panels.tabs()),
      h(
        "div.room.replay",
        { "data-game": recording.game, "data-phase": playback.view.phase },
        h(
          "main",
          { inert: this.#panels.covering },
          h("div.play", null, this.#table()),
          recording.trouble && h("p.trouble", { role: "alert" }, recording.trouble),
          controls(playback),
        ),
        moment.view && this.#panels.draw(pages),
      ),
    ];
  }
}
