// Requests to the server that served the page: the token, errors in words, and curl lines.
/** @import { Problem } from "./types.js" */
import { byId, dialogById, inputById } from "./dom.js";
import { whileBusy } from "./notices.js";

/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} path
 * @property {object} [body]
 * @property {Record<string, string>} [headers]
 * @property {string} [doing] What to show while it takes time. Without it, nothing is shown.
 */

const TOKEN_KEY = "gridpath-token";
/** Longer than the server spends on any query or edit. */
const PATIENCE_MS = 30_000;
const PASSING_CODES = ["unreachable", "overloaded", "store_unavailable"];

/**
 * What the user can do about a problem, where its detail does not say.
 * @type {Record<string, string>}
 */
const ADVICE = {
  unauthorized: "Press “Token…” to give one.",
  forbidden: "Samples, painting and towers need a token that may write.",
  grid_not_found: "Pick another grid or a sample.",
};

export class ApiError extends Error {
  /** @param {Pick<Problem, "detail"> & { code: string }} problem */
  constructor({ code, detail }) {
    super(`${detail.replace(/([^.?])$/, "$1.")} ${ADVICE[code] ?? ""}`.trim());
    this.code = code;
  }
}

/** @param {unknown} error @param {...string} codes */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/**
 * Whether the same request may well succeed later.
 * @param {unknown} error
 */
export const isPassing = (error) => hasCode(error, ...PASSING_CODES);

/**
 * Waits longer after each failure, up to a few seconds.
 * @param {number} failures
 */
export const backOff = (failures) =>
  new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** failures, 3000)));

export const token = () => sessionStorage.getItem(TOKEN_KEY) ?? undefined;

/**
 * Relative to the page, so that a proxy may serve it all under a prefix.
 * @param {string} path
 */
export const urlOf = (path) => new URL(path, document.baseURI);

export const gridPath = (/** @type {string} */ name) => `v1/grids/${encodeURIComponent(name)}`;

/** Tells its listeners of each new token. */
export const tokens = new EventTarget();

/** @type {Promise<boolean> | undefined} */
let asking;
/** Once the user has closed the dialog, only they open it again. */
let declined = false;

/** Shows the token dialog, once however many requests wait. Resolves to whether one was given. */
export function askForToken(reason = "It is kept only until this tab closes.") {
  asking ??= new Promise((resolve) => {
    const dialog = dialogById("token-dialog");
    byId("token-reason").textContent = reason;
    byId("change-token").hidden = false;
    inputById("token").value = dialog.returnValue = "";
    dialog.onclose = () => {
      declined = dialog.returnValue !== "use";
      asking = undefined;
      if (!declined) {
        sessionStorage.setItem(TOKEN_KEY, inputById("token").value.trim());
        tokens.dispatchEvent(new Event("change"));
      }
      resolve(!declined);
    };
    dialog.showModal();
  });
  return asking;
}

/** @param {string} why */
const unreachable = (why) => new ApiError({ code: "unreachable", detail: why });

/** @param {Call} call @param {AbortSignal} [signal] */
async function send({ method, path, body, headers }, signal) {
  const isFile = body instanceof Blob || body instanceof FormData;
  const stop = new AbortController();
  const abort = () => stop.abort();
  // A file takes as long as the network needs.
  const timer = isFile ? undefined : setTimeout(abort, PATIENCE_MS);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(urlOf(path), {
      method,
      cache: "no-store",
      headers: { ...headers, ...(token() ? { Authorization: `Bearer ${token()}` } : {}) },
      body: isFile ? body : JSON.stringify(body),
      signal: stop.signal,
    });
    return { response, text: await response.text() };
  } catch {
    throw unreachable(
      stop.signal.aborted
        ? "The server is not answering"
        : "The server cannot be reached. Is gridpath still running?",
    );
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * Sends a call, asking for a token as often as the server refuses one. Gives the answer's text.
 * @param {Call} call
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
async function requestText(call, signal) {
  signal?.throwIfAborted();
  const sentWith = token();
  const { response, text } = await whileBusy(call.doing, send(call, signal));
  if (response.ok) return text;
  if (response.status === 401 && !declined) {
    const reason = sentWith ? "The server refused that token." : undefined;
    if (sentWith !== token() || (await askForToken(reason))) return requestText(call, signal);
  }
  if (response.headers.get("Content-Type")?.includes("json")) {
    const problem = /** @type {unknown} */ (JSON.parse(text));
    throw new ApiError(/** @type {Problem} */ (problem));
  }
  // A proxy's own page.
  const detail = `The server answered ${response.status} ${response.statusText}`;
  throw response.status >= 502 ? unreachable(detail) : new ApiError({ code: "proxy", detail });
}

/**
 * @template T
 * @param {Call} call
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function request(call, signal) {
  const answer = /** @type {unknown} */ (JSON.parse((await requestText(call, signal)) || "null"));
  return /** @type {T} */ (answer);
}

/**
 * The call as a shell line. It names the token's variable, so it is safe to share.
 * @param {Call} call
 */
export function asCurl({ method, path, body }) {
  const quote = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const words = ["curl"];
  if (method !== "POST") words.push("-X", method);
  if (token()) words.push('-H "Authorization: Bearer $GRIDPATH_TOKEN"');
  return [...words, "-d", quote(JSON.stringify(body)), quote(urlOf(path).href)].join(" ");
}
