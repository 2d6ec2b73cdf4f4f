// Deciding how to come into a table: to our own seat, to one that a link opens, or only to watch.

import { t } from "../page/language.js";
import { amendTicket, ticket } from "../page/memory.js";
import { toast } from "../page/notices.js";
import { connection, refusedFor } from "./connection.js";

export class Entry {
  /** Whose seat the link that brought us opens, until we take it. */
  invitedTo = "";
  /** Whether our key is the host's. Once we sit, our seat's mark tells. */
  keyHosts = false;
  /** Whether the host has removed us. */
  keptOut = false;

  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  /** Whether to `join`, and not to `watch`: a seat of our own always comes first. @returns {Promise<boolean>} */
  async hasSeat() {
    const { token, key, invited } = ticket(this.code);
    if ((token || key) && !invited) return true;
    const own = await this.#find();
    const seat = own.seat ?? (token && (await this.#findByToken(token))?.seat);
    const seated = typeof seat === "number";
    if (invited) await this.#readLink(invited, seated ? seat : null);
    if (invited && !seated) amendTicket(this.code, { token: undefined, key: undefined });
    return seated;
  }

  /** Ask the table what our key is to it. It refuses one that the host has removed. */
  async #find() {
    try {
      const own = await connection.request("find_seat", { table: this.code });
      this.keyHosts = Boolean(own.host);
      this.keptOut = false;
      return own;
    } catch (error) {
      this.keptOut = refusedFor(error, "unauthorized");
      throw error;
    }
  }

  /** Why we may not come back, if the host has removed us. @returns {Promise<string>} */
  whyKeptOut() {
    return this.#find().then(
      () => "",
      (error) => (this.keptOut ? error.message : ""),
    );
  }

  /** @param {string} token @returns {Promise<{seat: number, name: string} | null>} */
  async #findByToken(token) {
    try {
      return await connection.request("find_seat", { table: this.code, token });
    } catch (error) {
      if (refusedFor(error, "unauthorized")) return null;
      throw error;
    }
  }

  /** @param {string} token @param {number | null} ownSeat */
  async #readLink(token, ownSeat) {
    const opens = await this.#findByToken(token);
    this.invitedTo = opens && ownSeat === null ? opens.name : "";
    if (this.invitedTo) return;
    amendTicket(this.code, { invited: undefined });
    if (!opens && ownSeat === null) {
      const words = t(
        "That link to a seat has been used, or is no longer valid.",
        "Ce lien vers une place a déjà servi, ou n’est plus valable.",
      );
      toast(words, true);
    } else if (opens && opens.seat !== ownSeat) {
      toast(
        t(
          "That link is to {name}’s seat. You keep your own.",
          "Ce lien mène à la place de {name}. Vous gardez la vôtre.",
          { name: opens.name },
        ),
      );
    }
  }
}
