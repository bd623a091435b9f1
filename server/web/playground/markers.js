// Where S and G start out on a grid.
/** @import { Session } from "./session.js" */
/** @import { Tiling } from "./tiling.js" */
/** @import { Cell, Markers, NearestAnswer } from "./types.js" */
import { request } from "./api.js";
import { unitSize } from "./settings.js";

/** @param {Tiling} tiling @returns {Markers} */
export function corners(tiling) {
  const { left, top, width, height } = tiling;
  return { start: tiling.cell(left, top), goal: tiling.cell(left + width - 1, top + height - 1) };
}

/**
 * Places near two corners where the unit fits, joined by a route.
 * @param {Session} session
 * @returns {Promise<Markers>}
 */
export async function placeMarkers(session) {
  /** @param {Cell} point @param {Cell} [connected_to] @returns {Promise<NearestAnswer>} */
  const nearest = (point, connected_to) =>
    request(session.query("nearest", { point, connected_to, size: unitSize() }));
  const { tiling } = session.cells;
  const wanted = corners(tiling);
  // The middle of a map is likelier than a corner to be part of its main area.
  const { point: middle } = await nearest(
    tiling.cell(tiling.left + (tiling.width >> 1), tiling.top + (tiling.height >> 1)),
  );
  if (!middle) return wanted;
  const near = async (/** @type {Cell} */ point) => (await nearest(point, middle)).point ?? point;
  return { start: await near(wanted.start), goal: await near(wanted.goal) };
}
