// Tells apart the grids that the page cannot draw: it knows one sheet of squares, from [0, 0].
/** @import { Summary } from "gridpath-client" */

/**
 * What the grid has that the page would leave out or draw wrongly, in words.
 * @param {Summary} summary
 */
export function undrawable({ layout = "square", wrap, top_left, floors, ...counts }) {
  return [
    layout !== "square" && `the layout ${layout}`,
    wrap && "edges that wrap",
    top_left?.some(Boolean) && `its top left cell at ${top_left.join(", ")}`,
    floors && "floors",
    counts.link_count && "links",
    counts.barrier_count && "barriers",
  ].filter((part) => typeof part === "string");
}

export class CannotShow extends Error {
  /** @param {Summary} summary */
  constructor(summary) {
    const parts = new Intl.ListFormat("en-GB").format(undrawable(summary));
    super(`The playground cannot show “${summary.name}” yet, as it has ${parts}.`);
  }
}
