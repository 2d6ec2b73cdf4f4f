import { h } from "./dom.js";

const STROKES = {
  close: "M6 6l12 12M18 6L6 18",
  home: "M15 5l-7 7 7 7",
  log: "M4 5h16v11H11l-4 4v-4H4zM8 9h8M8 12.5h5",
  scores: "M5 20v-8h4.5v8M9.5 20V5h5v15M14.5 20V9H19v11M3 20h18",
  table: "M12 3a9 9 0 100 18 9 9 0 000-18M12 11v6M12 7.5v.01",
  host: "M4 18h16l1-11-5 4-4-7-4 7-5-4z",
  bot: "M5 9h14v10H5zM12 9V5M12 4.5v.01M9 13v1.5M15 13v1.5M2.5 13v3M21.5 13v3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V4M8 8l4-4 4 4M5 12v8h14v-8",
  send: "M5 12h14M13 6l6 6-6 6",
  pause: "M9 5v14M15 5v14",
  resume: "M8 5l11 7-11 7z",
  back: "M17 6l-8 6 8 6zM6 6v12",
  forward: "M7 6l8 6-8 6zM18 6v12",
  plus: "M12 5v14M5 12h14",
  swap: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  pen: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  device: "M19 7V5H4v11h8M2 19h10M15 10h7v10h-7z",
  offline: "M4 4l16 16M3 9.5a14 14 0 013-2M11 6a14 14 0 0110 3.5M7 13.5a8 8 0 013-1.7M12 18v.01",
};

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: STROKES[name] }));
}

/** A button that shows only an icon. @param {keyof typeof STROKES} name @param {string} label @param {import("./dom.js").Props} props */
export function iconButton(name, label, props) {
  return h(
    "button.plain.square",
    { type: "button", "aria-label": label, title: label, ...props },
    icon(name),
  );
}
