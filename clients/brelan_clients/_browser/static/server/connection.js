// The page's one WebSocket: it says hello, matches replies to requests, and opens again when it drops.

import { redraw } from "../page/dom.js";
import { language, t } from "../page/language.js";
import { playerKey, recall, remember } from "../page/memory.js";
import { awaited, sendOnce } from "../page/presses.js";

const PROTOCOL = 1;
const PING_EVERY_MS = 20_000;
const PING_PATIENCE_MS = 8_000;
const OPENING_PATIENCE_MS = 15_000;
const LONGEST_WAIT_MS = 5_000;
/** These go out as a player types or picks, and no tap is to wait for them. */
const IN_PASSING = ["typing", "preview_rule"];

export class Refusal extends Error {
  /** @param {string} code the protocol's, or `offline` @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error @param {string[]} codes */
export const refusedFor = (error, ...codes) => error instanceof Refusal && codes.includes(error.code);

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const offline = () =>
  new Refusal("offline", t("The server cannot be reached.", "Le serveur est injoignable."));

class Connection {
  /** `locked` wants a password. It and `refused` have their reason in `trouble`. @type {"opening" | "open" | "lost" | "locked" | "refused"} */
  state = "opening";
  trouble = "";
  gavePassword = false;
  /** @type {import("./messages.js").Game[]} */
  games = [];
  /** The pages of the server's plugins. @type {{path: string, title: string}[]} */
  links = [];
  /** @type {Record<string, number>} */
  limits = {};
  /** What others see of our key. */
  playerId = "";
  /** Whoever is at a table. @type {{reopened(): void, receive(message: any): void} | null} */
  listener = null;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve(reply: any): void, reject(error: Refusal): void}>} */
  #asked = new Map();
  /** @type {(() => void)[]} */
  #waiting = [];
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #greeting = "";
  /** One that was typed here, and is remembered only once it has worked. @type {string | undefined} */
  #password;

  constructor() {
    setInterval(() => this.#probe(), PING_EVERY_MS);
    // A phone that wakes up often holds a socket that is dead and does not know it.
    const wake = () => (this.state === "lost" ? this.open() : this.#probe());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  /** The name and the language travel in the hello, so a change of either takes a new socket. */
  greetAgain() {
    if (this.#greeting !== JSON.stringify(this.#hello())) this.open();
  }

  open() {
    this.#drop();
    if (this.state === "open") this.state = "opening";
    const hello = this.#hello();
    this.#greeting = JSON.stringify(hello);
    if (this.games.length === 0) this.#recallLobby();
    const socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws`);
    this.#socket = socket;
    socket.onopen = () => this.#greet(hello);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#retry = setTimeout(() => this.#lose(), OPENING_PATIENCE_MS);
    awaited(Promise.race([this.opened(), new Promise((over) => socket.addEventListener("close", over))]));
  }

  /** Until the server has answered, the lobby offers what it did last time. */
  #recallLobby() {
    const last = recall("lobby");
    if (last?.language === language) ({ games: this.games, links: this.links } = last);
  }

  /** @param {string} password */
  unlock(password) {
    this.#password = password;
    this.open();
  }

  /** Ask once. @param {string} type @param {object} [fields] @returns {Promise<any>} */
  request(type, fields) {
    const ask = async () => {
      if (this.state === "opening") await this.opened();
      if (this.state !== "open") throw offline();
      return this.#send(type, fields);
    };
    return IN_PASSING.includes(type) ? ask() : sendOnce([type, fields], ask);
  }

  /** Ask until the outcome is known: for requests that are safe to repeat. @param {string} type @param {object} fields */
  insist(type, fields) {
    return sendOnce([type, fields], () => this.#repeat(type, fields));
  }

  /** @param {string} type @param {object} fields */
  async #repeat(type, fields) {
    for (let attempt = 0; ; attempt++) {
      await this.opened();
      try {
        return await this.#send(type, fields);
      } catch (error) {
        if (!refusedFor(error, "offline", "unavailable") || attempt === 5) throw error;
        await pause(200 * 2 ** attempt);
      }
    }
  }

  #hello() {
    const name = recall("name") || t("Guest", "Invité");
    // Release 1.0 kept the password for one tab only.
    const password = this.#password ?? recall("password") ?? recall("password", "sessionStorage");
    return { protocol: PROTOCOL, name, language, text: true, password, player_key: playerKey() };
  }

  /** @returns {Promise<void>} */
  async opened() {
    if (this.state !== "open") await new Promise((resolve) => this.#waiting.push(() => resolve(null)));
  }

  /** @param {{password?: string, language: string}} hello */
  async #greet(hello) {
    const socket = this.#socket;
    try {
      // Both go at once, which saves a round trip.
      const [welcome, installed] = await Promise.all([this.#send("hello", hello), this.#send("games")]);
      this.limits = welcome.limits;
      this.playerId = welcome.player_id;
      remember("password", hello.password);
      this.games = installed.games;
      this.links = installed.links ?? [];
      remember("lobby", { language: hello.language, games: this.games, links: this.links });
      clearTimeout(this.#retry);
      this.state = "open";
      this.trouble = "";
      this.#failures = 0;
      this.listener?.reopened();
      for (const resume of this.#waiting.splice(0)) resume();
    } catch (error) {
      if (socket !== this.#socket || !(error instanceof Refusal)) return;
      if (refusedFor(error, "rate_limited", "unavailable")) return this.#lose();
      this.#drop();
      this.state = error.code === "unauthorized" ? "locked" : "refused";
      this.trouble = error.message;
      this.gavePassword = Boolean(hello.password);
    }
    redraw();
  }

  /** @param {string} type @param {object} [fields] @returns {Promise<any>} */
  #send(type, fields) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(offline());
      const id = ++this.#lastId;
      this.#asked.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...fields, type, id }));
    });
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type !== "ok" && message.type !== "error") return this.listener?.receive(message);
    const asker = this.#asked.get(message.id);
    this.#asked.delete(message.id);
    if (message.type === "ok") asker?.resolve(message);
    else asker?.reject(new Refusal(message.code, message.message));
  }

  #probe() {
    if (this.state !== "open") return;
    const socket = this.#socket;
    const giveUp = setTimeout(() => socket === this.#socket && this.#lose(), PING_PATIENCE_MS);
    const answered = () => clearTimeout(giveUp);
    this.#send("ping").then(answered, answered);
  }

  #drop() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    for (const { reject } of this.#asked.values()) reject(offline());
    this.#asked.clear();
  }

  #lose() {
    this.#drop();
    this.state = "lost";
    // The jitter keeps a whole room from knocking at once on a server that has just come back.
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.open(), wait);
    redraw();
  }
}

export const connection = new Connection();
