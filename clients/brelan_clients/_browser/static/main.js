// The entry point: it picks the screen that the address names, and draws it.

import "./connect.js";
import { readySounds } from "./alerts/sounds.js";
import { moveCards } from "./cards/motion.js";
import { Lobby } from "./lobby/lobby.js";
import { KeyOffer, deviceDialog } from "./lobby/other-device.js";
import { readAddress } from "./page/address.js";
import { openQuestion, restoreFocus, showInDialogs } from "./page/dialog.js";
import { draw, drawWith, redraw } from "./page/dom.js";
import { openFoldsOnMistakes } from "./page/form.js";
import { closedDoor, connectionBanner, findingTheTable } from "./page/frame.js";
import { toastShelf } from "./page/notices.js";
import { watchPresses } from "./page/presses.js";
import { followViewport } from "./page/viewport.js";
import { connection } from "./server/connection.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
/** @type {{close(next?: string): void, title(): string, draw(): import("./page/dom.js").Content, call?: string} | undefined} */
let screen;
/** @type {typeof import("./table/screens.js") | undefined} */
let tables;

const fetchTables = async () => (tables = await import("./table/screens.js"));

/** What stands in for a table until its code has come. If that fails, index.html says so, and reloads. */
function onTheWay() {
  const waiting = { close() {}, title: () => "Brelan", draw: findingTheTable };
  fetchTables().then(
    () => screen === waiting && follow(),
    () => dispatchEvent(new Event("brelan:missing")),
  );
  return waiting;
}

function follow() {
  const { code, replay, offered } = readAddress();
  screen?.close(replay ? undefined : code);
  if (offered) screen = new KeyOffer(offered, follow);
  else if (!code) screen = new Lobby();
  else if (!tables) screen = onTheWay();
  else screen = replay ? new tables.Replay(code) : new tables.Room(code);
  redraw();
}

watchPresses();
openFoldsOnMistakes();
for (const type of ["click", "keydown"]) addEventListener(type, readySounds, true);
addEventListener("popstate", follow);
followViewport(redraw);
follow();
drawWith(() => {
  showInDialogs(screen?.call ?? "");
  moveCards(() =>
    draw(page, [closedDoor() ?? screen?.draw(), connectionBanner(), deviceDialog(), openQuestion(), toastShelf()]),
  );
  restoreFocus();
  document.title = screen?.title() ?? "Brelan";
});
// A page that was opened at a table has not started until it can draw one.
if (screen instanceof Lobby || screen instanceof KeyOffer) connection.opened().then(fetchTables).catch(() => {});
else await fetchTables().catch(() => {});
dispatchEvent(new Event("brelan:started"));
