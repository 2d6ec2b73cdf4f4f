// Carrying the player's key to another device: the link on this one, and the question on that one.

import { keyLink } from "../page/address.js";
import { dialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { lonePanel, setName } from "../page/frame.js";
import { icon } from "../page/icons.js";
import { t } from "../page/language.js";
import { adoptKey } from "../page/memory.js";
import { connection } from "../server/connection.js";
import { secretLink } from "../table/invite.js";

/** The table that the link on show leads to: "" for the lobby, and null while none is shown. @type {string | null} */
let showing = null;

/** @param {string} [code] the table at which the other device is to open */
export function deviceButton(code = "") {
  return h(
    "button.small",
    { onclick: () => (showing = code) },
    icon("device"),
    t("Use another device", "Changer d’appareil"),
  );
}

export function deviceDialog() {
  return (
    showing !== null &&
    dialog(
      { title: t("Use another device", "Changer d’appareil"), close: () => (showing = null) },
      h(
        "p",
        null,
        t(
          "Scan this, or open the link there. Your seats and your tables come with you.",
          "Scannez ce code, ou ouvrez-y le lien. Vos places et vos tables vous suivent.",
        ),
      ),
      secretLink(keyLink(showing)),
      h(
        "p.faint.small-print",
        null,
        t(
          "Whoever has this link plays as you, so show it to nobody. Keep a copy: it also brings you back if this browser forgets you.",
          "Qui a ce lien joue en votre nom : ne le montrez à personne. Gardez-en une copie, il vous ramènera si ce navigateur vous oublie.",
        ),
      ),
    )
  );
}

/** The screen for a link that carries a key. It always asks: whoever made the link could play as this browser. */
export class KeyOffer {
  /** @param {{key: string, name: string}} offered @param {() => void} goOn */
  constructor(offered, goOn) {
    this.offered = offered;
    this.goOn = goOn;
  }

  close() {}

  title() {
    return "Brelan";
  }

  #accept() {
    adoptKey(this.offered.key);
    if (this.offered.name) setName(this.offered.name);
    connection.greetAgain();
    this.goOn();
  }

  draw() {
    const name = this.offered.name || t("Guest", "Invité");
    return lonePanel(
      t("Play as {name} on this device?", "Jouer en tant que {name} sur cet appareil ?", { name }),
      h(
        "p",
        null,
        t(
          "Say yes only if you made this link yourself, on your other device. Whoever made it can see your cards.",
          "N’acceptez que si vous avez créé ce lien vous-même, sur votre autre appareil. Qui l’a créé peut voir vos cartes.",
        ),
      ),
      h(
        "div.buttons",
        null,
        h("button", { onclick: () => this.goOn() }, t("No", "Non")),
        h("button.primary", { onclick: () => this.#accept() }, t("Yes, that’s me", "Oui, c’est moi")),
      ),
    );
  }
}
