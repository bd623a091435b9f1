// A past version of the grid on show.
/** @import { Cells } from "./cells.js" */
/** @import { Session } from "./session.js" */
import { notify, withdraw, wordsOf } from "./notices.js";
import { readCells } from "./session.js";

/** @typedef {{ id: string, version: number, cells: Cells }} Past */

/** @param {number} version @param {string} why */
const tellOfThePresent = (version, why) =>
  notify("version", `The present is on show, and not version ${version}. ${why}`);

/**
 * Nothing for the present, or for a version that cannot be had, which is then told.
 * @param {Session} session
 * @param {number} version
 * @returns {Promise<Past | undefined>}
 */
export async function readPast({ name, summary }, version) {
  withdraw("version");
  if (!(version >= 1) || version === summary.version) return undefined;
  try {
    return { id: summary.id, version, cells: await readCells(name, version) };
  } catch (error) {
    tellOfThePresent(version, wordsOf(error));
    return undefined;
  }
}

/**
 * Whether the grid still has the version. If it has not, that is told.
 * @param {Session} session
 * @param {Past} past
 */
export function stillHas({ summary }, { id, version }) {
  const isKept = id === summary.id && version >= (summary.oldest_version ?? 1);
  if (!isKept) tellOfThePresent(version, "The server no longer has that one.");
  return isKept;
}
