// The grids that this browser has made on the server: making, keeping, deleting and downloading.
/** @import { Cells } from "./cells.js" */
/** @import { Summary, UploadAnswer } from "./types.js" */
import { ApiError, gridPath, hasCode, request } from "./api.js";
import { element } from "./dom.js";
import { sampleKeyOf } from "./samples.js";

/** A sample costs nothing to make again. Anything else holds someone's work. */
export const SAMPLE_TTL_S = 3600;
export const COPY_TTL_S = 7 * 24 * 3600;
const OWNED_KEY = "gridpath-owned:";

/** @param {Summary} summary */
export const isOwned = ({ name, id }) => localStorage.getItem(OWNED_KEY + name) === id;

/** @param {string} stem */
export const uniqueName = (stem) =>
  `${stem.slice(0, 100)}-${Math.random().toString(36).slice(2, 7)}`;

/**
 * Makes a grid, and never replaces one.
 * @param {string} name
 * @param {object} body
 * @returns {Promise<UploadAnswer>}
 */
export function create(name, body, query = "") {
  const headers = { "If-None-Match": "*" };
  const path = `${gridPath(name)}?${query}`;
  return request({ method: "PUT", path, body, headers, doing: "Uploading" });
}

/** @param {Summary} summary */
function own(summary) {
  localStorage.setItem(OWNED_KEY + summary.name, summary.id);
}

/** @param {string} name @param {object} body */
export async function createOwned(name, body, query = "") {
  if (sampleKeyOf(name))
    throw new ApiError({ code: "version_mismatch", detail: "It is a sample's" });
  const summary = await create(name, body, query);
  own(summary);
  return summary;
}

/** @param {string} base */
export const forkNameFor = (base) => uniqueName(`${base.replace(/-fork-\w+$/, "")}-fork`);

/**
 * It may be repeated, as when an answer was lost, and still makes one fork.
 * @param {Summary} base
 * @param {string} name
 * @param {number} [at_version]
 */
export async function fork(base, name, at_version) {
  try {
    await createOwned(name, { from: base.name, at_version, ttl_s: COPY_TTL_S });
  } catch (error) {
    if (!hasCode(error, "version_mismatch")) throw error;
    /** @type {Summary} */
    const made = await request({ method: "GET", path: gridPath(name), doing: "Loading" });
    if (made.forked_from?.id !== base.id) throw error;
    own(made);
  }
}

/** @param {Summary} summary */
export async function remove({ name, id }, condition = "") {
  const path = `${gridPath(name)}?if_id=${id}${condition}`;
  await request({ method: "DELETE", path, doing: "Deleting" });
  localStorage.removeItem(OWNED_KEY + name);
}

/**
 * Keeps a grid for good. Under a new name it is a copy of one version, and the grid itself is left to
 * expire, as others may still be using it.
 * @param {Summary} summary
 * @param {string} name
 * @param {number} [at_version]
 */
export async function keep(summary, name, at_version) {
  if (name === summary.name) {
    const body = { ttl_s: 0, if_id: summary.id };
    await request({ method: "PATCH", path: gridPath(name), body, doing: "Saving" });
    return;
  }
  try {
    await createOwned(name, { from: summary.name, at_version });
  } catch (error) {
    throw hasCode(error, "version_mismatch") ? new Error(`The name “${name}” is taken.`) : error;
  }
}

/** @param {string} name @param {Cells} cells */
export function download(name, cells) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(cells.toUpload())]));
  Object.assign(element("a"), { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
