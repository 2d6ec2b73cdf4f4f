// A board of cells, in its true shape. Cells are named as in chess: a1 is at the bottom left.

import { card } from "../cards/card.js";
import { cardName, isCard } from "../cards/names.js";
import { thing } from "../moves/fitting.js";
import { h } from "../page/dom.js";
import { conventions } from "./conventions.js";
import { tappable } from "./places.js";

/** @import {Viewpoint} from "../server/viewpoint.js" */
/** @import {Taps} from "../table/offers.js" */
/** @import {Board, Cell} from "./conventions.js" */

const COLOURS = ["red", "yellow", "blue", "white", "black", "green", "purple", "orange"];
const MOST_FOR_A_FINGER = 10;
const byFinger = matchMedia("(pointer: coarse)");

/** @param {Board} board */
export const columnNames = ({ cells }) => cells[0].map((_, index) => String.fromCharCode(97 + index));

/** Every cell with its name, row by row from the top. @param {Board} board */
export function namedCells(board) {
  const columns = columnNames(board);
  return board.cells.flatMap((line, down) => {
    const row = board.cells.length - down;
    return columns.map((column, across) => ({
      name: column + row,
      column,
      row,
      dark: (row + across) % 2 === 1,
      cell: line[across] ?? null,
    }));
  });
}

/** @param {Cell} cell @returns {{seat?: number | null, text?: string | null}} */
const partsOf = (cell) =>
  typeof cell === "number" ? { seat: cell } : typeof cell === "string" ? { text: cell } : (cell ?? {});

/** @param {string | null | undefined} text */
const showsCard = (text) => isCard(text) || text === "?";

/** The colour of a seat's pieces, where a board has any. @param {Viewpoint} visit @param {number} seat */
export function pieceColour(visit, seat) {
  const { board } = conventions(visit);
  const chosen = board?.colours?.[seat] ?? "";
  return board && (COLOURS.includes(chosen) ? chosen : COLOURS[seat % COLOURS.length]);
}

/** @param {Viewpoint} visit @param {Cell} cell */
function piece(visit, cell) {
  const { seat, text } = partsOf(cell);
  if (text && showsCard(text)) return card(text);
  const style = { "--letters": Math.max(1, [...(text ?? "")].length) };
  if (typeof seat !== "number") return text && h("span.piece", { style }, text);
  return h("span.piece.disc", { key: seat, style, "data-colour": pieceColour(visit, seat) }, text);
}

/** The arrows go from cell to cell, and Tab stops only at those that can be played. @param {KeyboardEvent} event @param {number} width */
function walk(event, width) {
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width };
  if (!(event.key in steps)) return;
  event.preventDefault();
  const buttons = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  buttons[buttons.findIndex((button) => button === event.target) + steps[event.key]]?.focus();
}

/** @param {Viewpoint} visit @param {Board} board @param {Taps} taps */
export function cells(visit, board, taps) {
  const width = board.cells[0].length;
  const all = namedCells(board);
  // A finger covers several small cells, so the player sees which one it chose before the move is made.
  const tooSmall = byFinger.matches && Math.max(width, board.cells.length) > MOST_FOR_A_FINGER;
  const answers = tooSmall ? { ...taps, tap: taps.toggle } : taps;
  if (board.flipped?.includes(visit.seat ?? -1)) all.reverse();
  const buttons = all.map(({ name, column, row, dark, cell }, index) => {
    const { seat, text } = partsOf(cell);
    const spoken = [name, typeof seat === "number" && visit.name(seat), text && cardName(text)];
    const byColumn = !taps.live.has(thing("cell", name)) && taps.live.has(thing("column", column));
    const tapped = byColumn ? thing("column", column) : thing("cell", name);
    const props = tappable(answers, tapped, spoken.filter(Boolean).join(", "));
    // A whole column answers a tap, but only its first cell says so.
    const quiet = byColumn && index >= width;
    return h(
      "button.cell",
      {
        ...props,
        key: name,
        tabindex: quiet ? -1 : props.tabindex,
        class: {
          ...props.class,
          wanted: props.class.wanted && !quiet,
          dark: board.checkered && dark,
          marked: board.marked?.includes(name),
        },
        "data-cell": name,
        "data-row": index % width === 0 ? row : undefined,
        "data-column": index >= all.length - width ? column : undefined,
      },
      piece(visit, cell),
    );
  });
  return h(
    "div.board",
    {
      role: "group",
      "aria-label": visit.label("board"),
      class: {
        checkered: board.checkered,
        "of-cards": all.some(({ cell }) => showsCard(partsOf(cell).text)),
      },
      style: { "--across": width, "--down": board.cells.length },
      onkeydown: (/** @type {KeyboardEvent} */ event) => walk(event, width),
    },
    buttons,
  );
}
