// The page's one WebSocket, for follows and watches. The client reconnects it, and renews those.
/** @import { Stream } from "gridpath-client" */
/** @import { Cell } from "./types.js" */
import { token, tokens, urlOf } from "./api.js";
import { Gridpath } from "./client.js";
import { notify, withdraw } from "./notices.js";

/** A server that hangs is noticed after two or three of these. */
const HEARTBEAT_MS = 4000;

/** Tells its listeners when `isLive()` changes. */
export const connection = new EventTarget();

/** @type {Stream<Cell> | undefined} */
let current;
let isOpen = false;

export const isLive = () => isOpen;

/** @param {boolean} open */
function onConnection(open) {
  if (open) withdraw("connection");
  else
    notify(
      "connection",
      "The server cannot be reached, so the map may be out of date. Reconnecting…",
    );
  if (open === isOpen) return;
  isOpen = open;
  connection.dispatchEvent(new Event("change"));
}

export function stream() {
  const options = { url: urlOf(".").href, token: token(), timeoutMs: HEARTBEAT_MS };
  current ??= /** @type {Gridpath<Cell>} */ (new Gridpath(options)).stream({ onConnection });
  return current;
}

tokens.addEventListener("change", () => {
  current?.close();
  current = undefined;
  isOpen = false;
});
