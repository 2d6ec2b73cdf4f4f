// The shapes of what the server sends, as far as the page reads them. `brelan schema` prints them in full.

/** @typedef {Record<string, any>} Schema a JSON Schema */
/** @typedef {{kind: string, text: string, [field: string]: any}} TableEvent */
/** @typedef {{type: string, [field: string]: any}} Action */
/** @typedef {{type: string, label?: string, [field: string]: any}} Offer */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {boolean} connected
 * @property {boolean} bot
 * @property {string} [level]
 * @property {boolean} [away]
 * @property {boolean} [gone]
 * @property {boolean} [muted]
 * @property {boolean} [host]
 * @property {boolean} [acting] as host, while the host is absent
 * @property {string} [id]
 * @property {string} [for] the owner of a seat that was lent
 */

/**
 * @typedef {object} CoreView
 * @property {string} phase
 * @property {Player[]} players
 * @property {number[]} turn
 * @property {Record<string, any>} options
 * @property {number} capacity
 * @property {number[]} [counts]
 * @property {number[]} [scores]
 * @property {Record<string, string[]>} [piles]
 * @property {string[]} [hand]
 * @property {Offer[]} [actions]
 */
/** @typedef {CoreView & Record<string, any>} View */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {[number, number]} seats
 * @property {Record<string, Schema>} options
 * @property {{name: string, title: string, options: Record<string, any>, rules?: string[]}[]} presets
 * @property {Record<string, string>} labels
 * @property {{name: string, title: string}[]} bots
 * @property {boolean} secret_rules
 * @property {boolean} drop_in
 * @property {string[]} [per_seat]
 * @property {string} [quick_preset]
 * @property {boolean} [hints] whether its tables can give them
 * @property {string} [renderer]
 * @property {number} [partnerships]
 * @property {string} [blurb]
 * @property {string[]} [how_to_play] its paragraphs
 * @property {string[]} [cover] cards for its tile in the lobby
 */

/** @typedef {{table: string, game: string, phase: string, players: string[], capacity: number, open: boolean}} Listing */
/** @typedef {{name: string, rank: number, score?: number, id?: string}} PlayerResult */
/** @typedef {{id: string, table: string, game: string, players: PlayerResult[], played_out: boolean, finished_at: number}} GameResult */
/** @typedef {{name: string, pack: string, version: string, summary: string, params: Schema}} InstalledRule */
/** @typedef {{name: string, pack: string, version: string, params: Record<string, any>, fault?: string}} LoadedRule */

export {};
