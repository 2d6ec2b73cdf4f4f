// The screens that have a table on them. The lobby is shown without waiting for all that they import.

export { Replay } from "../replay/replay.js";
export { Room } from "./room.js";
