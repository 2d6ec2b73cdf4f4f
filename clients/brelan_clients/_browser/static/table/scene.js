// The cloth and the last screen, drawn by the game's renderer or else by the generic table. A room has one, and so
// has a replay.

import { announce } from "../page/notices.js";
import { conventions } from "../plain/conventions.js";
import { bubble, headline } from "../plain/news.js";
import { Reminders } from "../plain/reminders.js";
import { Bubbles, around, bearing, cloth, sidesOf } from "./cloth.js";
import * as generic from "./generic.js";
import { LastLook } from "./last-look.js";
import { GuardedParts, loadRenderer } from "./renderer.js";
import { finalScreen } from "./scores.js";
import { STAND_IN_KINDS } from "./stand-ins.js";

/** @import {Content, Parts, Table, TableEvent} from "../brelan.js" */
/** @import {Viewpoint} from "../server/viewpoint.js" */
/** @typedef {Pick<Table, "act" | "previewRule" | "controls" | "typing"> & {lifted: () => boolean}} Player what a renderer may do as the viewer */

export class Scene {
  lastLook = new LastLook();
  #bubbles = new Bubbles();
  #news = "";
  /** @type {GuardedParts | null} */
  #renderer = null;
  /** The events that came before the renderer did. @type {TableEvent[]} */
  #unshown = [];

  /** @param {Viewpoint} visit @param {Player} player */
  constructor(visit, player) {
    this.visit = visit;
    this.reminders = new Reminders(visit);
    this.table = this.#tableForRenderers(player);
  }

  /** @param {Player} player @returns {Table} */
  #tableForRenderers({ lifted, ...deeds }) {
    const { visit, lastLook } = this;
    return {
      ...deeds,
      get view() {
        return lastLook.view ?? visit.view;
      },
      get seat() {
        return visit.seat;
      },
      get seats() {
        return visit.seats;
      },
      get events() {
        return visit.sureEvents;
      },
      get howToPlay() {
        return visit.game?.how_to_play ?? [];
      },
      get lifted() {
        return lifted();
      },
      name: (seat) => visit.name(seat),
      label: (word) => visit.label(word),
      offer: (type) => visit.view.actions?.find((offer) => offer.type === type),
      bearing: (seat) => bearing(this.#sides(), seat),
      bubble: (seat, words, tone) => this.#bubbles.add(seat, words, tone),
    };
  }

  /** Call this before drawing. Says whether the renderer, or its stand-in, has arrived. */
  prepare() {
    const renderer = loadRenderer(this.visit.game);
    if (renderer && this.#renderer?.renderer !== renderer) this.#renderer = new GuardedParts(renderer, this.table);
    this.#showEvents();
    return Boolean(renderer);
  }

  /** The renderer's own. To call one, use `part`. @returns {Parts} */
  get parts() {
    return this.#renderer?.parts ?? {};
  }

  /** What the renderer draws, or else the `usual`. @template T @param {(parts: Parts) => T | undefined} use @param {() => T} [usual] */
  part(use, usual) {
    const own = this.lastLook.view ? this.lastLook.attempt(() => use(this.parts)) : this.#renderer?.guard(use);
    return own === undefined ? usual?.() : own;
  }

  /** Whether the last screen has taken the cloth's place. */
  get over() {
    return this.visit.view.phase === "finished" && !this.lastLook.view;
  }

  /** Let go of what was kept from earlier updates, as it may have been undone. */
  forgetThePast() {
    this.#news = "";
    this.reminders = new Reminders(this.visit);
    this.reminders.follow();
  }

  /** Show events as they happen. @param {TableEvent[]} events */
  tell(events) {
    this.#news = headline(this.visit, events, this.#news);
    for (const event of events) announce(event.text);
    this.#unshown.push(...events);
    this.#showEvents();
  }

  #showEvents() {
    if (!this.#renderer) return;
    for (const event of this.#unshown.splice(0)) {
      if (event.kind === "chat" && typeof event.seat === "number") this.#bubbles.add(event.seat, event.words);
      if (STAND_IN_KINDS.includes(event.kind)) this.#bubbles.add(event.seat ?? -1, event.text, "aside");
      else if (this.parts.event) this.part((parts) => parts.event?.(event));
      else if (this.visit.view.phase !== "waiting") bubble(this.visit, this.table, event);
    }
  }

  #sides() {
    return sidesOf(this.visit, Boolean(this.parts.anticlockwise ?? conventions(this.visit).anticlockwise));
  }

  /** @param {number | null} clock changes with each turn, and is null if none is to be shown @param {import("./offers.js").Taps} [taps] */
  cloth(clock, taps = generic.NO_TAPS) {
    const { visit } = this;
    const sides = this.#sides();
    const centre = this.part((parts) => parts.centre?.());
    const caption = this.part((parts) => parts.caption?.());
    return cloth(visit, {
      sides,
      bubbles: this.#bubbles,
      badges: (seat) =>
        this.part(
          (parts) => parts.badges?.(seat),
          () => generic.badges(visit, seat),
        ),
      clock: visit.view.options.turn_seconds > 0 && !this.parts.hideClock ? clock : null,
      centre: centre === undefined ? generic.centre(visit, { news: this.#news, taps, around: around(sides) }) : centre,
      caption,
      corners: centre === undefined && !caption && generic.corners(visit, this.reminders.button()),
    });
  }

  dialogs() {
    return !this.lastLook.view && [this.part((parts) => parts.dialogs?.()), this.reminders.dialog()];
  }

  /** The viewer's cards, in the order shown. */
  cards() {
    return this.part((parts) => parts.hand?.())?.cards ?? generic.hand(this.visit).cards;
  }

  scores() {
    return this.part((parts) => parts.scores?.()) ?? generic.scores(this.visit, this.reminders.lastDeal);
  }

  /** @param {Content} buttons */
  ending(buttons) {
    const more = this.part(
      (parts) => parts.ending?.(),
      () => generic.ending(this.visit, this.reminders.lastDeal),
    );
    return finalScreen(this.visit, buttons, more);
  }
}
