import { redraw } from "./dom.js";

/** Add a stylesheet to the page. @param {URL | string} address */
export function useStyles(address) {
  document.head.append(
    Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: String(address),
      onload: redraw,
    }),
  );
}

/** Have the browser save some text as a file. @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
