// The screen of one table, from the door to the final scores.

import { Alerts } from "../alerts/alerts.js";
import { replayOf } from "../page/address.js";
import { h } from "../page/dom.js";
import { link, topBar } from "../page/frame.js";
import { iconButton } from "../page/icons.js";
import { t } from "../page/language.js";
import { amendTicket, ticket } from "../page/memory.js";
import { previewRule } from "../server/rule-files.js";
import { Visit } from "../server/visit.js";
import { outside } from "./door.js";
import * as generic from "./generic.js";
import { Hand } from "./hand.js";
import { Hint } from "./hint.js";
import { Offers } from "./offers.js";
import { goToRematch, rematchButton, rematchNews } from "./rematch.js";
import { actKnowingly } from "./risks.js";
import { Scene } from "./scene.js";
import { Side } from "./side.js";
import { StandIns } from "./stand-ins.js";
import { WaitingRoom } from "./waiting.js";

/** @import {Action, TableEvent, View} from "../brelan.js" */

export class Room {
  #hand = new Hand();
  /** Changes with each turn. Null after coming in, as the view does not say how much of the turn is left. @type {number | null} */
  #clock = null;

  /** @param {string} code */
  constructor(code) {
    const visit = (this.visit = new Visit(code));
    this.alerts = new Alerts(visit);
    visit.onUpdate = (update, before) => {
      this.#updated(update, before);
      this.hint.follow(update.events);
      this.scene.lastLook.updated(update, before, visit.view);
      this.alerts.updated(update, before, this.call);
    };
    visit.onNotice = ({ kind }) => {
      if (kind === "moves_lost") this.scene.forgetThePast();
      this.side.panels.flag("host");
      if (visit.hosting) this.side.host.refresh();
    };
    this.side = new Side(visit);
    this.waitingRoom = new WaitingRoom(visit);
    this.standIns = new StandIns(visit);
    this.hint = new Hint(visit);
    this.offers = new Offers(visit, (action) => this.#act(action));
    this.scene = new Scene(visit, {
      act: (action) => this.#act(action),
      previewRule: (draft) => previewRule(visit.view.game, draft),
      controls: (offers) => this.offers.controls(offers),
      typing: (on = true) => (on ? visit.typing.stir() : visit.typing.stop()),
      lifted: () => this.#hand.lifted !== "",
    });
  }

  /** @param {Action} action */
  #act(action) {
    this.standIns.clear();
    return actKnowingly(this.visit, action);
  }

  /** Neither a link to this same table nor a look at the game before it may cost the seat. @param {string} [next] the table that the page turns to */
  close(next) {
    const { code } = this.visit;
    if (next !== code) this.visit.leave(next !== undefined && next === ticket(code).follows);
    this.side.host.close();
    this.alerts.close();
  }

  get #myTurn() {
    const { seat, view } = this.visit;
    return seat !== null && view.turn.includes(seat) && !view.paused && view.phase !== "finished";
  }

  /** What the table waits for from this player, in a few words, if anything. */
  get call() {
    const { state, seat, view } = this.visit;
    if (state === "unseated" || seat === null || view.paused || ["waiting", "finished"].includes(view.phase))
      return "";
    return this.scene.part((parts) => parts.awaited?.()) || (this.#myTurn ? t("Your turn", "À vous") : "");
  }

  title() {
    return `${this.call && `● ${this.call} · `}${this.visit.game?.title ?? t("Table", "Table")} ${this.visit.code} · Brelan`;
  }

  /** What can be tapped. A renderer that has a say in the controls or the hand may not show a choice between moves. */
  #reach() {
    const { centre, controls, hand } = this.scene.parts;
    const onCloth = centre ? {} : generic.reach(this.visit);
    return { ...onCloth, hand: this.visit.view.hand ?? [], together: !controls && !hand };
  }

  /** @param {{events: TableEvent[], full?: boolean}} update @param {View} before */
  #updated({ events, full }, before) {
    const { view, code, seat } = this.visit;
    this.standIns.follow({ events, full });
    this.scene.reminders.follow();
    if (view.players !== before.players && !this.visit.alone && ticket(code).quick)
      amendTicket(code, { quick: undefined });
    // Only a game that was cut short for its rematch has no scores that anyone may be reading.
    if (view.rematch && !["", "finished"].includes(before.phase)) return goToRematch(this.visit);
    if (full) {
      this.#clock = null;
      if (ticket(code).hurried && seat !== null) {
        amendTicket(code, { hurried: undefined });
        if (view.phase === "waiting") this.visit.order("start", { fill: true });
      }
      return;
    }
    const moves = events.filter(({ kind }) => kind !== "chat" && kind !== "clock_ran_out");
    const moved = view.turn.length === 1 && moves.some((event) => event.seat === view.turn[0]);
    const newTurn = view.turn.some((other) => !before.turn.includes(other));
    if (moved || newTurn || view.options.turn_seconds !== before.options.turn_seconds)
      this.#clock = (this.#clock ?? 0) + 1;
    if (events.some(({ kind }) => kind === "started" || kind === "finished")) this.side.panels.uncover();
    if (events.some(({ kind }) => kind === "chat")) this.side.panels.flag("log");
    if (this.visit.state === "in") this.scene.tell(events);
  }

  #dock() {
    const { visit } = this;
    const { actions = [], hand, paused, players } = visit.view;
    const own = this.scene.part((parts) => parts.hand?.());
    // A renderer that dims cards of its own choosing has reasons of its own.
    const usual = {
      ...generic.hand(visit),
      ...this.offers.hand(),
      ...(own?.playable && { refuse: undefined }),
    };
    const state = { ...usual, ...own, advised: this.hint.cards };
    const cards = hand && this.#hand.draw(state);
    const status = paused
      ? t("The game is paused.", "La partie est en pause.")
      : this.scene.part(
          (parts) => parts.status?.(),
          () => generic.status(visit, this.offers.advice()),
        );
    return h(
      "section.dock",
      { "aria-label": players[visit.seat ?? -1]?.name ?? t("Spectator", "Spectateur") },
      this.standIns.draw(),
      h(
        "div.prompt",
        { updated: (/** @type {HTMLElement} */ prompt) => generic.steady(visit, prompt) },
        h("p.status", { class: { mine: this.#myTurn } }, status),
        h(
          "div.controls",
          null,
          this.scene.part(
            (parts) => parts.controls?.(),
            () => this.offers.controls(actions),
          ),
        ),
        this.hint.draw(),
      ),
      cards,
      this.#hand.lifted &&
        h("p.lift-hint", null, t("Tap it again to play it.", "Touchez-la encore pour la jouer.")),
      visit.seat === null &&
        h(
          "p.watching",
          null,
          t("You are watching.", "Vous regardez."),
          visit.canSit &&
            h("button.small.primary", { onclick: () => visit.stopWatching() }, t("Sit down", "S’asseoir")),
        ),
    );
  }

  #lastDock() {
    const { events, view } = this.visit;
    const cards = this.scene.cards();
    return h("section.dock", null, this.scene.lastLook.prompt(events), view.hand && this.#hand.draw({ cards }));
  }

  #afterTheGame() {
    const { visit } = this;
    return [
      rematchNews(visit),
      h(
        "div.buttons",
        null,
        link("a.button", undefined, {}, t("Back to the lobby", "Retour à l’accueil")),
        link("a.button", replayOf(visit.code), {}, t("Replay", "Revoir")),
        rematchButton(visit),
      ),
    ];
  }

  #play() {
    const { visit, scene } = this;
    if (visit.view.phase === "waiting") return this.waitingRoom.draw();
    if (scene.over) return scene.ending(this.#afterTheGame());
    this.offers.follow(visit.view.actions ?? [], this.#reach());
    const cloth = scene.cloth(this.#clock, this.offers.taps());
    return [cloth, scene.lastLook.view ? this.#lastDock() : this.#dock(), scene.dialogs()];
  }

  /** Any field or form in the room counts as typing. Other taps, as on a card, only prolong it. @param {Event} event */
  #touched({ target, type }) {
    const { typing } = this.visit;
    const inForm =
      target instanceof Element && target.closest("input[type=text], textarea, .play dialog form");
    if (inForm || (type === "pointerdown" && typing.on)) typing.stir();
  }

  /** Whoever is alone with bots keeps nobody waiting, so their pause is one tap away. */
  #pauseButton() {
    const { visit } = this;
    const { phase, paused } = visit.view;
    if (!visit.hosting || !visit.alone || phase === "waiting" || phase === "finished") return null;
    return paused
      ? iconButton("resume", t("Resume the game", "Reprendre la partie"), {
          onclick: () => visit.order("resume"),
        })
      : iconButton("pause", t("Pause the game", "Mettre en pause"), { onclick: () => visit.order("pause") });
  }

  draw() {
    const { visit, side, scene } = this;
    this.alerts.keepAwake();
    if (visit.state !== "in" || !scene.prepare()) return outside(visit);
    const title = h(
      "h1",
      null,
      visit.game?.title,
      " ",
      h("code", null, visit.code),
      visit.view.practice && h("span.tag", null, t("Practice", "Entraînement")),
    );
    const started = visit.view.phase !== "waiting";
    /** Not as `on…` handlers, whose redraw would undo a tick between its `input` and its `change`. @param {HTMLElement} room */
    const watchTyping = (room) => {
      for (const type of ["input", "pointerdown"])
        room.addEventListener(type, (event) => this.#touched(event));
    };
    return [
      topBar(title, [this.#pauseButton(), side.panels.tabs()]),
      h(
        "div.room",
        {
          "data-game": visit.view.game,
          "data-phase": visit.view.phase,
          mounted: watchTyping,
        },
        h("main.play", { inert: side.panels.covering }, this.#play()),
        side.draw({
          scores: () => (started ? scene.scores() : undefined),
          help: () => this.scene.part((parts) => parts.help?.()) ?? generic.help(visit),
          call: this.call,
        }),
      ),
    ];
  }
}
