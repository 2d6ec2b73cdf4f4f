// One stay at one table, as a player or a spectator: the merged view, the events, and the way back in.

import { isCard } from "../cards/names.js";
import { redraw } from "../page/dom.js";
import { language, t } from "../page/language.js";
import { amendTicket, dropTicket, freshKey, recall, ticket } from "../page/memory.js";
import { complain, dropComplaints, toast } from "../page/notices.js";
import { sendOnce } from "../page/presses.js";
import { Refusal, connection, pause, refusedFor } from "./connection.js";
import { Entry } from "./entry.js";
import { Typing } from "./typing.js";
import { EVENTS_KEPT, Viewpoint, merged } from "./viewpoint.js";

/** @import {Action, TableEvent, View} from "./messages.js" */

/** A move held up for longer was meant for a table that has moved on. */
const MOVE_KEEPS_MS = 10_000;

export class Visit extends Viewpoint {
  /** `door`: looking on, and yet to choose. `shut`: out, for the reason in `trouble`. @type {"knocking" | "door" | "in" | "unseated" | "shut"} */
  state = "knocking";
  trouble = "";
  /** Told of each update, once it is merged. @type {(update: {events: TableEvent[], full?: boolean}, before: View) => void} */
  onUpdate = () => {};
  /** @type {(notice: {kind: string, message: string}) => void} */
  onNotice = () => {};
  typing = new Typing(this);
  /** For the host: the names of those who were removed. @type {string[]} */
  keptOut = [];

  #n = 0;
  /** Whose events, in which language, `events` holds: only then can `since` carry on from them. */
  #logOf = "";
  #resuming = false;
  /** The line in `events` at which the table last went back. @type {TableEvent | undefined} */
  #loss;
  #entries = 0;
  #inside = false;
  #joining = false;
  /** @type {Promise<unknown>} */
  #moves = Promise.resolve();

  /** @param {string} code */
  constructor(code) {
    super(code);
    this.entry = new Entry(code);
    connection.listener = this;
    if (connection.state === "open") this.#enter();
  }

  /** The server does not say which moves were lost, so none from before a loss is sure. */
  get sureEvents() {
    return this.#loss ? this.events.slice(Math.max(0, this.events.indexOf(this.#loss))) : this.events;
  }

  get hosting() {
    const byKey = this.seat === null ? this.entry.keyHosts : this.view.players[this.seat].host;
    return Boolean(byKey || ticket(this.code).host);
  }

  get canSit() {
    return Boolean(this.entry.invitedTo) || (this.hasRoom && (!this.view.table_locked || this.hosting));
  }

  get hasRoom() {
    const open = this.view.phase === "waiting" || (this.view.phase !== "finished" && this.game?.drop_in);
    return Boolean(open) && this.seats.length < this.view.capacity;
  }

  /** Take a new seat, or the one to which a link invited us. @param {{seat?: number, another?: boolean}} [wish] */
  sit({ seat, another } = {}) {
    const token = ticket(this.code).invited;
    amendTicket(this.code, { token, key: freshKey(), seat, another, invited: undefined, watching: false });
    return this.comeBack();
  }

  /** For a spectator, who may not have given a name yet. @param {number} [seat] */
  async stopWatching(seat) {
    if (recall("name")) await this.sit({ seat });
    else this.state = "door";
  }

  /** Before the start, go to a free seat. @param {number} seat */
  moveTo(seat) {
    const { token } = ticket(this.code);
    this.#resuming = true;
    return connection.request("join", { table: this.code, token, seat, since: this.seq, reads: true }).catch(complain);
  }

  /** @param {string} name */
  rename(name) {
    return connection.request("rename", { name }).then(() => true, refused);
  }

  watch() {
    amendTicket(this.code, { watching: true });
    return this.comeBack();
  }

  async comeBack() {
    if (this.state === "unseated" || this.state === "shut") this.state = "knocking";
    this.trouble = "";
    connection.greetAgain();
    if (connection.state === "open") await this.#enter();
  }

  /** Before the start this frees the seat, unless we are to `keep` it. @param {boolean} keep */
  leave(keep) {
    this.#entries++;
    this.typing.stop();
    connection.listener = null;
    if (this.view.phase === "waiting" && this.seat !== null && !keep) this.#forgetSeat();
    if (this.view.phase === "finished") amendTicket(this.code, { game: undefined });
    if (this.#inside) connection.request("leave", { keep }).catch(() => {});
  }

  #forgetSeat() {
    amendTicket(this.code, { token: undefined, key: undefined, seat: undefined, another: undefined });
  }

  reopened() {
    this.#inside = false;
    if (this.state !== "unseated") this.#enter();
  }

  async #enter() {
    const entry = ++this.#entries;
    let seated = false;
    try {
      seated = await this.entry.hasSeat();
      if (entry !== this.#entries) return;
      const { token, key, seat, another, watching } = ticket(this.code);
      const logOf = `${seated && (key ?? token)} ${language}`;
      this.#resuming = logOf === this.#logOf;
      const place = { table: this.code, since: this.#resuming ? this.seq : undefined };
      this.#inside = this.#joining = true;
      const reply = await (seated
        ? connection.request("join", { ...place, reads: true, token, key, seat, another })
        : connection.request("watch", place));
      if (entry !== this.#entries) return;
      this.#joining = false;
      this.#logOf = logOf;
      this.#n = reply.n ?? 0;
      if (seated) this.#noteSeat(reply);
      const over = this.view.phase === "finished";
      this.state = seated || watching || over ? "in" : "door";
      // This is also how we learn that a host token has stopped working.
      if (this.hosting) this.readKeptOut();
    } catch (error) {
      if (entry !== this.#entries) return;
      this.#inside = this.#joining = false;
      await this.#turnedAway(error, seated, entry);
    }
    redraw();
  }

  /** @param {{token?: string, seat: number}} joined */
  #noteSeat({ token, seat }) {
    const { game, players } = this.view;
    this.entry.invitedTo = "";
    // With no token, our key opened the seat, and any retry `key` that we had is spent.
    const key = token && ticket(this.code).key;
    amendTicket(this.code, { token, key, seat: undefined, watching: false, game, player: players[seat]?.id });
  }

  /** @param {unknown} error @param {boolean} seated @param {number} entry */
  async #turnedAway(error, seated, entry) {
    if (refusedFor(error, "offline")) return;
    if (refusedFor(error, "unavailable", "rate_limited")) {
      await pause(1500);
      if (entry === this.#entries) await this.#enter();
    } else if (seated && refusedFor(error, "unauthorized", "table_full", "bad_request")) {
      const lost = t("You no longer have a seat at this table.", "Vous n’avez plus de place à cette table.");
      this.trouble = refusedFor(error, "unauthorized") ? lost : /** @type {Error} */ (error).message;
      // The door shows the reason; whoever is past it gets a passing word.
      if (this.state === "in") toast(this.trouble, true);
      const hadToken = ticket(this.code).token || ticket(this.code).key;
      this.#forgetSeat();
      if (hadToken) await this.#enter();
      else this.state = "shut";
    } else {
      const missing = refusedFor(error, "not_found");
      if (missing) dropTicket(this.code);
      this.state = "shut";
      this.trouble = missing
        ? t(
          "There is no table {code}. Check the code.",
          "Il n’y a pas de table {code}. Vérifiez le code.",
          { code: this.code },
        )
        : /** @type {Error} */ (error).message;
    }
  }

  /** @param {any} message */
  receive(message) {
    if (message.type === "update") this.#merge(message);
    else if (message.type === "notice" && message.table === this.code) this.#heed(message);
    redraw();
  }

  /** @param {{events: TableEvent[], view: View, seq?: number, full?: boolean}} update */
  #merge(update) {
    // The last table's updates may still be on their way.
    if (update.full ? update.view.table !== this.code : !this.view.phase) return;
    const before = this.view;
    this.view = merged(update.full ? {} : before, update.view);
    this.events = [...(update.full && !this.#resuming ? [] : this.events), ...update.events].slice(
      -EVENTS_KEPT,
    );
    this.seq = update.seq ?? this.seq;
    if (!update.full && update.events.some(({ kind, acting }) => kind === "host_changed" && !acting))
      this.entry.keyHosts = false;
    this.onUpdate(update, before);
  }

  /** @param {{kind: string, message: string, host_token?: string}} notice */
  #heed(notice) {
    if (notice.kind === "unseated") {
      this.#inside = false;
      this.state = "unseated";
      this.trouble = notice.message;
      this.#learnIfRemoved();
    } else if (notice.kind === "host") {
      // Our key serves as the token, and a reminder on coming back is no news.
      if (this.#joining) return;
      toast(notice.message);
      this.readKeptOut();
    } else toast(notice.message, notice.kind === "fault");
    if (notice.kind === "moves_lost") this.#markLoss(notice.message);
    this.onNotice(notice);
  }

  /** The log keeps the moves that were undone. A table restored from a backup has no event to say so. @param {string} text */
  #markLoss(text) {
    if (this.events.at(-1)?.kind !== "moves_lost") this.events = [...this.events, { kind: "moves_lost", text }];
    this.#loss = this.events.at(-1);
  }

  async #learnIfRemoved() {
    const why = await this.entry.whyKeptOut();
    if (!why || this.state !== "unseated") return;
    this.#forgetSeat();
    this.state = "shut";
    this.trouble = why;
    redraw();
  }

  async readKeptOut() {
    this.keptOut = (await this.host("kept_out").catch(() => null))?.names ?? this.keptOut;
    redraw();
  }

  /** Make a move, exactly once. Says whether it was accepted, and shows the reason if not. @param {Action} action */
  act(action) {
    return sendOnce(action, () => this.#queueMove(action));
  }

  /** @param {Action} action */
  #queueMove(action) {
    dropComplaints();
    const deadline = Date.now() + MOVE_KEEPS_MS;
    // A refused move uses no number, so each move waits for the answer to the one before.
    const accepted = this.#moves
      .then(() => this.#sendMove(action, this.#n + 1, deadline))
      .then(
        () => true,
        (error) => refused(this.#plainly(error, action)),
      );
    this.#moves = accepted;
    return accepted;
  }

  /** Where a game gives no reason for refusing a card or a cell, the server's names the key, for programmers. @param {unknown} error @param {Action} action */
  #plainly(error, action) {
    const key = /^`(\w+)`/.exec(error instanceof Error ? error.message : "")?.[1];
    const isCell = (/** @type {unknown} */ value) => this.view.board && /^[a-z]\d*$/.test(`${value}`);
    const tapped = key && [action[key]].flat().some((value) => isCard(value) || isCell(value));
    return tapped ? t("That cannot be played now.", "Ce coup n’est pas possible maintenant.") : error;
  }

  /** @param {Action} action @param {number} n @param {number} deadline */
  async #sendMove(action, n, deadline) {
    // Coming back in tells us the last number that the table accepted.
    while (this.#n < n) {
      if (Date.now() > deadline || connection.listener !== this) {
        throw new Refusal(
          "offline",
          t(
            "The connection dropped: your move may not have been made.",
            "Connexion perdue : votre coup n’a peut-être pas été joué.",
          ),
        );
      }
      try {
        await connection.request("act", { action, n });
        this.#n = Math.max(this.#n, n);
      } catch (error) {
        if (!refusedFor(error, "offline", "unavailable")) throw error;
        await pause(300);
      }
    }
  }

  /** @param {string} text */
  chat(text) {
    return connection.request("chat", { text }).then(() => true, refused);
  }

  /** What the best bot would do, or null after a refusal has been shown. @returns {Promise<{action: Action, text: string} | null>} */
  hint() {
    return connection.request("hint").catch((error) => (refused(error), null));
  }

  /** A request as the host: by its token if we have one, and else by our key. @param {string} type @param {object} [fields] */
  async host(type, fields) {
    const token = ticket(this.code).host;
    try {
      return await connection.request(type, { ...fields, table: this.code, host_token: token });
    } catch (error) {
      if (refusedFor(error, "unauthorized") && type === "kept_out" && token === ticket(this.code).host) {
        amendTicket(this.code, { host: undefined });
        redraw();
      }
      throw error;
    }
  }

  /** The same, with a refusal shown and null returned. @param {string} type @param {object} [fields] */
  order(type, fields) {
    return this.host(type, fields).catch((error) => (refused(error), null));
  }
}

/** @param {unknown} error */
function refused(error) {
  complain(error);
  return false;
}
