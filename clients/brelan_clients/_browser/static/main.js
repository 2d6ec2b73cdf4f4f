// The entry point: it picks the screen that the address names, and draws it.

import { readySounds } from "./alerts/sounds.js";
import { moveCards } from "./cards/motion.js";
import { Lobby } from "./lobby/lobby.js";
import { KeyOffer, deviceDialog } from "./lobby/other-device.js";
import { readAddress } from "./page/address.js";
import { openQuestion, restoreFocus, showInDialogs } from "./page/dialog.js";
import { draw, drawWith, redraw } from "./page/dom.js";
import { openFoldsOnMistakes } from "./page/form.js";
import { closedDoor, connectionBanner } from "./page/frame.js";
import { preferredLanguage, speak } from "./page/language.js";
import { toastShelf } from "./page/notices.js";
import { watchPresses } from "./page/presses.js";
import { followViewport } from "./page/viewport.js";
import { Replay } from "./replay/replay.js";
import { connection } from "./server/connection.js";
import { Room } from "./table/room.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
/** @type {Lobby | Room | Replay | KeyOffer | undefined} */
let screen;

function follow() {
  const { code, replay, offered } = readAddress();
  screen?.close(replay ? undefined : code);
  if (offered) screen = new KeyOffer(offered, follow);
  else if (code) screen = replay ? new Replay(code) : new Room(code);
  else screen = new Lobby();
  redraw();
}

await speak(preferredLanguage());
watchPresses();
openFoldsOnMistakes();
for (const type of ["click", "keydown"]) addEventListener(type, readySounds, true);
addEventListener("popstate", follow);
followViewport(redraw);
follow();
connection.open();
drawWith(() => {
  showInDialogs(screen instanceof Room ? screen.call : "");
  moveCards(() =>
    draw(page, [closedDoor() ?? screen?.draw(), connectionBanner(), deviceDialog(), openQuestion(), toastShelf()]),
  );
  restoreFocus();
  document.title = screen?.title() ?? "Brelan";
});
