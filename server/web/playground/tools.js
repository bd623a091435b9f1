// What each tool makes of a stroke or a press.
/** @import { Cells } from "./cells.js" */
/** @import { Cell, Patch, Place, Zone } from "./types.js" */
import { inputById } from "./dom.js";
import { uniqueName } from "./grids.js";
import { numberIn } from "./settings.js";
import { distance, sameCell } from "./tiling.js";

export const BRUSHES = ["wall", "open", "cost"];

/** @type {Record<string, string | undefined>} */
export const TOOL_HINTS = {
  barrier:
    "Click an edge to add a thin wall, or to take it away. By keyboard, press Space on the cells at both sides.",
  link: "Click two cells to link them, on any floors. Click an end to take a link away.",
  zone: "Click to add a zone that costs more to cross, and inside one to take it away. Zones belong to the query, not the grid.",
};

/** @param {Cells} cells @param {string} brush @param {Cell[]} stroke @returns {Patch} */
export function paintPatch(cells, brush, stroke) {
  const edits = (/** @type {string | number} */ to) => stroke.map((at) => ({ at, to }));
  if (brush !== "cost") return { edits: edits(brush) };
  const cost = numberIn("brush-cost");
  if (cost === undefined) throw new Error("Give the brush a cost first.");
  // A number names a terrain if the legend has it, and "1" may well be a wall.
  if ((cells.legend.get(String(cost)) ?? cost) === cost) return { edits: edits(cost) };
  return { edits: edits(`cost-${cost}`), legend: { [`cost-${cost}`]: cost } };
}

/**
 * The cell across the edge that is nearest a place.
 * @param {Cells} cells
 * @param {Cell} cell
 * @param {Place} place
 */
export const cellAcross = ({ tiling }, cell, place) =>
  tiling.wrapped(tiling.nearest(tiling.neighbours(cell), place));

/**
 * Whether an edge has a barrier, once the held edits are made.
 * @param {Cells} cells
 * @param {readonly Patch[]} held
 * @param {Cell} from
 * @param {Cell} to
 */
function hasBarrier(cells, held, from, to) {
  /** @param {{ between: Cell[] }} barrier */
  const isHere = ({ between }) => between.every((end) => sameCell(end, from) || sameCell(end, to));
  return held.reduce(
    (has, { barriers = [], remove_barriers = [] }) =>
      barriers.some(isHere) || (has && !remove_barriers.some(isHere)),
    cells.isBarred(from, to) || cells.isBarred(to, from),
  );
}

/**
 * Adds a barrier or takes it away. A ledge can be crossed from `from` to `to`.
 * @param {Cells} cells
 * @param {readonly Patch[]} held
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Patch}
 */
export function barrierPatch(cells, held, from, to) {
  const { tiling } = cells;
  if (
    !tiling.contains(to) ||
    !tiling.neighbours(from).some((cell) => sameCell(tiling.wrapped(cell), to))
  )
    throw new Error("A thin wall lies between two cells that share an edge.");
  if (hasBarrier(cells, held, from, to))
    return { remove_barriers: [{ between: [from, to], one_way: false }] };
  return { barriers: [{ between: [to, from], one_way: inputById("one-way").checked }] };
}

/**
 * The links that end at a cell, once any held edits are made.
 * @param {Cells} cells
 * @param {Cell} cell
 * @param {readonly Patch[]} [held]
 */
export function linksAt({ links }, cell, held = []) {
  const added = held.flatMap((patch) => patch.links ?? []).filter(({ id }) => !links.has(id));
  const removed = new Set(held.flatMap((patch) => patch.remove_links ?? []));
  return [...links.values(), ...added].filter(
    ({ id, from, to }) => !removed.has(id) && (sameCell(from, cell) || sameCell(to, cell)),
  );
}

/** @param {Cell} from @param {Cell} to @returns {Patch} */
export function linkPatch(from, to) {
  const cost = numberIn("link-cost") ?? 1;
  return {
    links: [{ id: uniqueName("link"), from, to, cost, one_way: inputById("one-way").checked }],
  };
}

/** @param {Cells} cells @param {Zone[]} zones @param {Cell} cell @returns {Zone[]} */
export function toggledZones({ tiling }, zones, cell) {
  const others = zones.filter(
    ({ center, radius }) =>
      center[2] !== cell[2] ||
      tiling.images(center).every((place) => distance(place, tiling.centre(cell)) > radius),
  );
  if (others.length < zones.length) return others;
  return [
    ...zones,
    { center: cell, radius: numberIn("zone-radius") ?? 0, add: numberIn("zone-add") ?? 0 },
  ];
}
