// A place in a recording, seen through one player's eyes.

import { redraw } from "../page/dom.js";
import { language } from "../page/language.js";
import { connection } from "../server/connection.js";
import { EVENTS_KEPT, Viewpoint, merged } from "../server/viewpoint.js";
import { asInPlay } from "../table/last-look.js";
import { Recording } from "./recording.js";

/** @import {TableEvent, View} from "../server/messages.js" */
/** @import {Moment} from "./recording.js" */

const SPECTATORS = -1;
/** When it plays by itself, a moment lasts as it really did, within these bounds. */
const SHORTEST_MS = 700;
const LONGEST_MS = 2500;

export class Playback extends Viewpoint {
  /** Of the moment that is shown. */
  place = 0;
  /** Whose view it is: a seat's, or with "all" our own, with every hand open. @type {number | "all"} */
  eyes = "all";
  playing = false;
  /** Told of each change of place or eyes. `events` are those that have just happened, unless it was a jump. @type {(events: TableEvent[] | null) => void} */
  onMove = () => {};
  #language = language;
  #shown = false;
  #timer = 0;

  /** @param {string} code */
  constructor(code) {
    super(code);
    this.recording = this.#record();
    connection.listener = this;
  }

  #record() {
    this.#language = language;
    this.#shown = false;
    return new Recording(this.code, () => {
      if (!this.#shown && this.moment) this.#show(null);
      redraw();
    });
  }

  close() {
    this.pause();
    this.recording.drop();
    connection.listener = null;
  }

  /** The sentences come from the server, so another language takes another recording. */
  reopened() {
    if (language === this.#language && this.recording.state !== "failed") return;
    this.recording.drop();
    this.recording = this.#record();
  }

  receive() {}

  /** @returns {Moment | undefined} */
  get moment() {
    return this.recording.moments[this.place];
  }

  get last() {
    return this.recording.moments.length - 1;
  }

  get showsAll() {
    return this.recording.open && this.eyes === "all";
  }

  /** @param {Moment} moment */
  #viewAt({ view, seats }) {
    const ours = view?.players.findIndex(({ id }) => id === connection.playerId) ?? -1;
    return view && merged(view, seats[this.eyes === "all" ? ours : this.eyes] ?? {});
  }

  /** @param {TableEvent} event */
  wasSeen = ({ to }) => !this.recording.open || !to || to.includes(this.seat ?? SPECTATORS);

  /** What has happened so far, as far as these eyes may see. */
  get story() {
    const events = this.recording.events.slice(0, this.moment?.told);
    return this.showsAll ? events : events.filter(this.wasSeen);
  }

  /** What these eyes saw happen since the moment before. */
  get news() {
    const { moments, events } = this.recording;
    return events.slice(moments[this.place - 1]?.told, this.moment?.told).filter(this.wasSeen);
  }

  /** The cloth after the move that ended the game. @returns {View | null} */
  get lastPosition() {
    const earlier = this.recording.moments.findLast(({ step }) => step < (this.moment?.step ?? 0));
    const before = this.moment?.lastMove && earlier && this.#viewAt(earlier);
    return before ? asInPlay(before, this.view) : null;
  }

  /** @param {Moment | null} left the moment just before, unless this is a jump */
  #show(left) {
    const moment = /** @type {Moment} */ (this.moment);
    const { events } = this.recording;
    this.#shown = true;
    this.view = this.#viewAt(moment) ?? this.view;
    this.events = events.slice(0, moment.told).filter(this.wasSeen).slice(-EVENTS_KEPT);
    this.onMove(left && events.slice(left.told, moment.told).filter(this.wasSeen));
  }

  /** @param {number} place */
  goTo(place) {
    const left = this.moment;
    const goal = Math.max(0, Math.min(place, this.last));
    if (!left || goal === this.place) return;
    const isNext = goal === this.place + 1;
    this.place = goal;
    this.#show(isNext ? left : null);
  }

  /** @param {number | "all"} eyes */
  lookThrough(eyes) {
    this.eyes = eyes;
    this.#show(null);
  }

  play() {
    this.playing = true;
    this.goTo(this.place === this.last && this.recording.state === "whole" ? 0 : this.place + 1);
    this.#playOn();
  }

  #playOn() {
    const next = this.recording.moments[this.place + 1];
    if (!next && this.recording.state !== "coming") return this.pause();
    const lasted = this.moment?.lastMove ? LONGEST_MS : 1000 * ((next?.at ?? 0) - (this.moment?.at ?? 0));
    const advance = () => {
      this.goTo(this.place + 1);
      this.#playOn();
      redraw();
    };
    this.#timer = setTimeout(advance, Math.max(SHORTEST_MS, Math.min(lasted, LONGEST_MS)));
  }

  pause() {
    this.playing = false;
    clearTimeout(this.#timer);
  }
}
