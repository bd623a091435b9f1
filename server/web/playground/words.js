// Figures, and the reasons for an empty answer, in words.
/** @import { Cells } from "./cells.js" */
/** @import { Cell, Markers, PathAnswer } from "./types.js" */

/** @type {Record<string, string>} */
const REASONS = {
  unreachable: "walls cut the goal off",
  timeout: "the search ran out of time",
};

export const figure = (/** @type {number | null | undefined} */ value) =>
  value?.toLocaleString("en", { maximumFractionDigits: 2 }) ?? "–";

export const duration = (/** @type {number} */ us) =>
  us < 1000 ? `${us.toFixed(1)} µs` : `${(us / 1000).toFixed(1)} ms`;

/** @param {{ search_us: number }} stats */
export const timeRow = (stats) => ["Search time", duration(stats.search_us)];

/**
 * Why a unit cannot stand on a cell.
 * @param {Cells} cells
 * @param {Cell} cell
 * @param {"start" | "goal"} which
 * @param {number} size
 */
export function whyBlocked(cells, cell, which, size) {
  if (cells.isWall(cell) || size === 1) return `the ${which} is in a wall`;
  return `a unit of size ${size} does not fit at the ${which}`;
}

/**
 * Why the route does not reach the goal, if it does not.
 * @param {PathAnswer} result
 * @param {{ cells: Cells, markers: Markers }} asked
 */
export function routeNotes({ status, reason = "" }, { cells, markers }, size = 1) {
  if (status === "found") return [];
  let why = REASONS[reason] ?? reason;
  if (reason === "unreachable" && size > 1) why = `no way to the goal fits a unit of size ${size}`;
  if (reason === "start_blocked") why = whyBlocked(cells, markers.start, "start", size);
  if (reason === "goal_blocked") why = whyBlocked(cells, markers.goal, "goal", size);
  return [`${status === "partial" ? "As near as it gets" : "No route"}: ${why}.`];
}
