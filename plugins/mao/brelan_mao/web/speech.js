// The speech line, and the keys that fill it. What is in it goes with the next card, or is said by itself.

import { capital, h, language, rankLetter, rankName, suitName, suitSign, t, textInput } from "/brelan.js";
import { Heard } from "./heard.js";

/** @import {Action, Content, Table} from "/brelan.js" */

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["S", "H", "C", "D"];
const LONGEST = 280;

/** A key leaves the focus, and with it a phone's keyboard, as it was. @param {Event} event */
const keepFocus = (event) => event.preventDefault();

/** One stop for the Tab key, and the arrows within. @param {string} selector @param {string} label @param {Content} keys */
function keyRow(selector, label, keys) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const buttons = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step)
      buttons.at((buttons.findIndex((button) => button === event.target) + step) % buttons.length)?.focus();
  };
  /** @param {HTMLElement} row */
  const updated = (row) =>
    row.querySelectorAll("button").forEach((button, index) => (button.tabIndex = index ? -1 : 0));
  return h(selector, { role: "toolbar", "aria-label": label, onkeydown, updated }, keys);
}

/** Whoever has just clicked a card can type straight on. @param {HTMLInputElement} line */
function catchTyping(line) {
  /** @param {KeyboardEvent} event */
  const listen = ({ key, ctrlKey, metaKey, target }) => {
    if (!line.isConnected) return document.removeEventListener("keydown", listen);
    const elsewhere = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (/^[\p{L}\p{N}]$/u.test(key) && !ctrlKey && !metaKey && !elsewhere) line.focus();
  };
  document.addEventListener("keydown", listen);
}

export class Speech {
  #line = "";
  /** The line as it stood after a rank's key, which a suit's key makes into a card's name. */
  #afterRank = "";
  #underWay = "";
  /** Whether the line ends in letters that were typed, which a phrase may complete. */
  #typed = false;
  /** @type {EventTarget | null} */
  #lastKey = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.heard = new Heard(table);
  }

  /** A table may accept phrases in one language only, whatever the page's. @returns {"en" | "fr"} */
  get tongue() {
    const spoken = this.table.view.options.language;
    if (spoken === "en" || spoken === "fr") return spoken;
    return language === "fr" ? "fr" : "en";
  }

  /** Say a set phrase at once. @param {string} en @param {string} fr */
  utter(en, fr) {
    return this.table.act({ type: "say", text: { en, fr }[this.tongue] });
  }

  /** Play or draw, saying the line. @param {Action} action @param {"say" | "text"} [key] */
  async move(action, key = "say") {
    // On a slow connection, an impatient second click would be a second move, and a penalty.
    const name = JSON.stringify(action);
    if (key === "say" && name === this.#underWay) return;
    this.#underWay = name;
    const words = this.#line.trim();
    this.#line = "";
    if (!(await this.table.act(words ? { ...action, [key]: words } : action))) this.#line ||= words;
    if (this.#underWay === name) this.#underWay = "";
  }

  /** @param {string} words @param {string} [afterRank] what joins them to a rank */
  #add(words, afterRank) {
    const line = this.#line.trim();
    const joined =
      afterRank && line && line === this.#afterRank
        ? line + afterRank + words
        : [line, capital(words)].filter(Boolean).join(", ");
    this.#write(joined);
  }

  /** @param {string} line */
  #write(line) {
    this.#line = line.slice(0, LONGEST);
    this.#typed = false;
    this.table.typing();
  }

  /** @param {Content} face @param {() => unknown} onclick @param {import("/brelan.js").Schema} [props] */
  #key(face, onclick, props) {
    /** A double tap would put the words in the line twice. A quick tap on the next key is none. @param {MouseEvent} event */
    const once = ({ detail, currentTarget }) => {
      const doubled = detail > 1 && currentTarget === this.#lastKey;
      this.#lastKey = currentTarget;
      return doubled || onclick();
    };
    return h("button.mao-key", { type: "button", onmousedown: keepFocus, onclick: once, ...props }, face);
  }

  /** @param {string} words */
  #say(words) {
    return this.table.act({ type: "say", text: capital(words) });
  }

  #rankKeys() {
    /** @param {string} rank */
    const add = (rank) => {
      this.#add(rankName(rank, this.tongue));
      this.#afterRank = this.#line;
    };
    return RANKS.map((rank) =>
      this.#key(rankLetter(rank), () => add(rank), { "aria-label": rankName(rank) }),
    );
  }

  /** A suit by itself is called at once. With a line begun or a card lifted, it goes with those. */
  #suitKeys() {
    const { tongue } = this;
    const atOnce = !this.#line.trim() && !this.table.lifted;
    /** @param {string} suit */
    const use = (suit) =>
      atOnce
        ? this.#say(suitName(suit, tongue))
        : this.#add(suitName(suit, tongue), tongue === "fr" ? " de " : " of ");
    return SUITS.map((suit) =>
      this.#key(suitSign(suit), () => use(suit), {
        "aria-label": suitName(suit),
        class: { "at-once": atOnce },
      }),
    );
  }

  /** Each phrase has two keys: its words put it in the line, and its arrow also says the line. */
  #phraseKeys() {
    const begun = this.#typed ? this.heard.completions(this.#line) : undefined;
    /** @param {string} words */
    const add = (words) => (begun ? this.#write(begun.before + words) : this.#add(words, " "));
    /** @param {string} words */
    const say = (words) => {
      add(words);
      return this.move({ type: "say" }, "text");
    };
    return (begun?.phrases ?? this.heard.all("phrase")).map((words) =>
      h(
        "span.mao-phrase",
        { key: words },
        this.#key(capital(words), () => add(words)),
        this.#key("➤", () => say(words), { "aria-label": t("{words}: say it now", "{words} : le dire", { words }) }),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  #completeOnTab(event) {
    const begun = event.key === "Tab" && !event.shiftKey && this.heard.completions(this.#line);
    if (!begun) return;
    event.preventDefault();
    this.#write(`${begun.before}${begun.phrases[0]} `);
  }

  #clear() {
    this.#line = "";
    this.table.typing(false);
  }

  /** @param {Content} more the buttons beside the line */
  draw(more) {
    // A line begun in a point of order is free, however long its writer then takes to think.
    if (this.#line && this.table.view.point_of_order !== undefined) this.table.typing();
    const phrases = this.#phraseKeys();
    /** @param {string} line */
    const type = (line) => {
      this.#line = line;
      this.#typed = true;
    };
    const prompt = t("Say, or say with a card…", "Dire, ou dire avec une carte…");
    return h(
      "div.mao-speech",
      null,
      keyRow(
        "div.mao-phrases",
        t("Phrases heard", "Phrases entendues"),
        phrases.length
          ? phrases
          : h(
              "span.faint",
              null,
              t("Phrases heard at this table gather here.", "Les phrases entendues viendront ici."),
            ),
      ),
      keyRow("div.mao-ranks", t("Ranks", "Valeurs"), this.#rankKeys()),
      keyRow("div.mao-suits", t("Suits", "Couleurs"), this.#suitKeys()),
      h(
        "form.mao-line",
        {
          class: { loaded: this.#line },
          onsubmit: () => this.#line.trim() && this.move({ type: "say" }, "text"),
        },
        textInput(this.#line, type, {
          maxlength: LONGEST,
          placeholder: prompt,
          "aria-label": t("Speech", "Parole"),
          enterkeyhint: "send",
          mounted: catchTyping,
          onkeydown: (/** @type {KeyboardEvent} */ event) => this.#completeOnTab(event),
        }),
        this.#line &&
          h(
            "button.plain",
            {
              type: "button",
              "aria-label": t("Clear", "Effacer"),
              onmousedown: keepFocus,
              onclick: () => this.#clear(),
            },
            "×",
          ),
        h("button", { class: { primary: this.#line }, onmousedown: keepFocus }, t("Say", "Dire")),
      ),
      h("div.mao-deeds", null, more),
    );
  }
}
