// The page's addresses are `/`, `/t/CODE` and `/t/CODE/replay`. Tokens and keys travel only in the fragment, which no
// server sees.

import { redraw } from "./dom.js";
import { amendTicket, isKey, playerKey, recall, ticket } from "./memory.js";

/** Where other devices find this server: the page's own origin, unless that is one that only this computer knows. */
let sharedOrigin = location.origin;
if (isLocal(location.origin)) {
  fetch("/address.json")
    .then((answer) => answer.json())
    .then(({ shared }) => (sharedOrigin = shared ?? location.origin))
    .then(redraw, () => {});
}

/** Whether a link would open nothing on a friend's phone. @param {string} link */
export function isLocal(link) {
  return /^((.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(link).hostname);
}

/**
 * The table that the address names, if any, and a key that it offers in place of ours.
 * Its fragment's tokens are put away, and wiped from the address.
 */
export function readAddress() {
  const [, typed, replay] = /^\/t\/([\w-]+)(?:\/(replay)?)?$/.exec(location.pathname) ?? [];
  const code = typed?.toUpperCase();
  const given = new URLSearchParams(location.hash.slice(1));
  const [token, host, key] = [given.get("seat"), given.get("host"), given.get("key")];
  if (code && token && token !== ticket(code).token) amendTicket(code, { invited: token, watching: false });
  if (code && host) amendTicket(code, { host });
  if (location.hash) history.replaceState(null, "", location.pathname);
  const offered = key && isKey(key) && key !== playerKey() ? { key, name: given.get("name") ?? "" } : null;
  return { code, replay: Boolean(replay), offered };
}

/** Go where a typed code or a pasted link leads, and say whether it leads anywhere. @param {string} typed */
export function goByCode(typed) {
  // Sites add to the links that pass through them, before the fragment or after it.
  const [, path = "", fragment = ""] = /^([^?#&]*)[^#]*(#[^?]*)?/.exec(typed.replace(/\s/g, "")) ?? [];
  const [, code, replay] = /(?:^|\/t\/)([\w-]+)(\/replay)?\/?\W*$/.exec(path) ?? [];
  if (!code && !fragment.includes("key=")) return false;
  go(replay ? replayOf(code.toUpperCase()) : code?.toUpperCase(), fragment);
  return true;
}

/** The link that makes another device this player. @param {string} code a table's, or "" for the lobby */
export function keyLink(code) {
  const fragment = new URLSearchParams({ key: playerKey(), name: recall("name") ?? "" });
  return `${sharedOrigin}/${code && `t/${code}`}#${fragment}`;
}

/** @param {string} code @param {string} [token] a seat's */
export function tableLink(code, token) {
  return `${sharedOrigin}/t/${code}${token ? `#seat=${encodeURIComponent(token)}` : ""}`;
}

/** What `go` and `link` take in place of a code, for that table's replay. @param {string} code */
export const replayOf = (code) => `${code}/replay`;

/** Go to a table, or with no code to the lobby. @param {string} [code] */
export function go(code, fragment = "") {
  history.pushState(null, "", (code ? `/t/${code}` : "/") + fragment);
  dispatchEvent(new PopStateEvent("popstate"));
}
