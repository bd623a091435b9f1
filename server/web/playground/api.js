// Requests to the server that served the page: the token, errors in words, and curl lines.
/** @import { Problem } from "gridpath-client" */
import { byId, dialogById, inputById } from "./dom.js";

/** @typedef {{ method: string, path: string, body?: object, headers?: Record<string, string> }} Call */

const TOKEN_KEY = "gridpath-token";

/**
 * What the user can do about a problem, where its detail does not say.
 * @type {Record<string, string>}
 */
const ADVICE = {
  unauthorized: "Press “Token…” to give one.",
  forbidden: "Samples, painting and towers need a token that may write.",
  grid_not_found: "Pick another grid or a sample.",
  bad_map: "Options go under “File options”, as in layer=Walls&others=wall.",
};

export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    const detail = problem.detail.replace(/\.?$/, ".");
    super(`${detail} ${ADVICE[problem.code] ?? ""}`.trim());
    this.code = problem.code;
  }
}

/** @param {unknown} error @param {string} code */
export const hasCode = (error, code) => error instanceof ApiError && error.code === code;

export const token = () => sessionStorage.getItem(TOKEN_KEY);

/**
 * Relative to the page, so that a proxy may serve it all under a prefix.
 * @param {string} path
 */
export const urlOf = (path) => new URL(path, document.baseURI);

export const gridPath = (/** @type {string} */ name) => `v1/grids/${encodeURIComponent(name)}`;

/** @type {Promise<boolean> | undefined} */
let asking;

/** Shows the token dialog, once however many requests wait. Resolves to whether one was given. */
export function askForToken(reason = "It is kept only until this tab closes.") {
  asking ??= new Promise((resolve) => {
    const dialog = dialogById("token-dialog");
    byId("token-reason").textContent = reason;
    byId("change-token").hidden = false;
    inputById("token").value = dialog.returnValue = "";
    dialog.onclose = () => {
      const given = dialog.returnValue === "use";
      if (given) sessionStorage.setItem(TOKEN_KEY, inputById("token").value.trim());
      asking = undefined;
      resolve(given);
    };
    dialog.showModal();
  });
  return asking;
}

/** @param {Call} call */
async function send({ method, path, body, headers }) {
  try {
    return await fetch(urlOf(path), {
      method,
      cache: "no-store",
      headers: { ...headers, ...(token() ? { Authorization: `Bearer ${token()}` } : {}) },
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
  } catch (cause) {
    throw new Error("The server cannot be reached. Is gridpath still running?", { cause });
  }
}

/**
 * Sends a call, asking for a token as often as the server refuses one.
 * @template T
 * @param {Call} call
 * @returns {Promise<T>}
 */
export async function request(call) {
  let response = await send(call);
  while (response.status === 401) {
    if (!(await askForToken(token() ? "The server refused that token." : undefined))) break;
    response = await send(call);
  }
  if (!response.headers.get("Content-Type")?.includes("json")) {
    throw new Error(`The server answered ${response.status} ${response.statusText}.`);
  }
  const answer = /** @type {unknown} */ (await response.json());
  if (!response.ok) throw new ApiError(/** @type {Problem} */ (answer));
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
