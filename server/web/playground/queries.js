// The modes that ask the server one thing and show its answer.
/** @import { Call } from "./api.js" */
/** @import { Cells } from "./cells.js" */
/** @import { Scene } from "./runner.js" */
/** @import { Cell, ChokepointsAnswer, FieldOfViewAnswer, FlowFieldAnswer, Markers, PathAnswer, ReachableAnswer, Zone } from "./types.js" */
import { request } from "./api.js";
import { flowLayer, tintLayer } from "./area_layers.js";
import { inputById, selectById } from "./dom.js";
import { circleLayer, routeLayer, spotsLayer } from "./layers.js";
import { showCurl } from "./panel.js";
import { diagonalOption, numberIn, unitSize } from "./settings.js";
import { sameCell } from "./tiling.js";
import { figure, routeNotes, timeRow, whyBlocked } from "./words.js";

/**
 * @typedef {object} Asking
 * @property {Cells} cells
 * @property {Markers} markers
 * @property {Zone[]} zones
 * @property {(operation: string, body: object) => Call} call On the version that is on show.
 * @property {AbortSignal} signal
 */
/** @typedef {(asking: Asking) => Promise<Scene>} Query */

export const INEXACT = "Greedy DFS is inexact: it takes the first route that it finds.";

/** @param {Asking} asking */
export function movement({ zones }, size = numberIn("size")) {
  return {
    ...diagonalOption(),
    size: size === 1 ? undefined : size,
    zones: zones.length > 0 ? zones : undefined,
  };
}

/**
 * Sends the query that the curl line is to show.
 * @template T
 * @param {Asking} asking
 * @param {string} operation
 * @param {object} body
 * @returns {Promise<T>}
 */
export function ask({ call, signal }, operation, body) {
  const query = call(operation, body);
  showCurl([query]);
  return request(query, signal);
}

/** @param {Cells} cells @param {ReachableAnswer} answer */
export const cellsOf = ({ tiling }, answer) =>
  answer.cells.map(([x, y, floor]) => tiling.cell(x, y, floor));

/** @type {Query} */
export async function route(asking) {
  const { start, goal } = asking.markers;
  const [algorithm, shape, prefer] = ["algorithm", "shape", "prefer"].map(
    (id) => selectById(id).value || undefined,
  );
  const [within, size] = [numberIn("range"), unitSize()];
  const sight = inputById("sight").checked || undefined;
  const end =
    within === undefined ? { goal } : { target: { at: goal, within, metric: "circle", sight } };
  const partial = inputById("partial").checked || undefined;
  /** @type {PathAnswer} */
  const result = await ask(asking, "path", {
    start,
    ...end,
    algorithm,
    shape,
    prefer,
    partial,
    ...movement(asking),
  });
  const layers = [routeLayer(asking.cells.tiling, result, size)];
  if (within !== undefined)
    layers.push(
      circleLayer(goal, within, "goal"),
      spotsLayer(result.waypoints.slice(-1), "accent"),
    );
  const rows = [
    ["Cost", figure(result.cost)],
    ["Waypoints", figure(result.waypoints.length)],
    timeRow(result.stats),
    ["Explored", figure(result.stats.expanded)],
    ["Method", result.stats.algorithm],
  ];
  const notes = routeNotes(result, asking, size);
  if (algorithm === "dfs") notes.push(INEXACT);
  if (sight && within === undefined) notes.push("Give an attack range for sight to count.");
  return { panes: [{ layers }], results: { rows, notes } };
}

/** @type {Query} */
export async function flow(asking) {
  const { cells, markers } = asking;
  /** @type {FlowFieldAnswer} */
  const answer = await ask(asking, "flow-field", { goals: [markers.goal], ...movement(asking) });
  const floors = answer.floors ?? [answer];
  const leading = floors
    .flatMap(({ directions }) => directions)
    .reduce((sum, row) => sum + row.replaceAll("0", "").length, 0);
  const rows = [["Cells that lead to the goal", figure(leading)], timeRow(answer.stats)];
  const why =
    leading === 0
      ? whyBlocked(cells, markers.goal, "goal", unitSize())
      : "no step leads to the goal";
  const notes = leading > 1 ? [] : [`The field is empty: ${why}.`];
  return { panes: [{ layers: [flowLayer(cells.tiling, floors)] }], results: { rows, notes } };
}

/** @type {Query} */
export async function reachable(asking) {
  const { start } = asking.markers;
  const budget = numberIn("budget") ?? 0;
  /** @type {ReachableAnswer} */
  const answer = await ask(asking, "reachable", { start, max_cost: budget, ...movement(asking) });
  const cells = cellsOf(asking.cells, answer);
  const strength = (/** @type {number} */ i) => 1 - (answer.cells[i].at(-1) ?? 0) / (budget || 1);
  const rows = [["Cells in reach", figure(cells.length)], timeRow(answer.stats)];
  const why =
    cells.length === 0
      ? whyBlocked(asking.cells, start, "start", unitSize())
      : "no step from the start is within the budget";
  const notes = cells.length > 1 ? [] : [`Nothing is in reach: ${why}.`];
  return {
    panes: [{ layers: [tintLayer(asking.cells.tiling, cells, strength)] }],
    results: { rows, notes },
  };
}

/** @type {Query} */
export async function chokepoints(asking) {
  const { start, goal } = asking.markers;
  /** @type {ChokepointsAnswer} */
  const { cells, stats } = await ask(asking, "chokepoints", {
    keep_connected: [{ from: start, to: goal }],
    ...movement(asking),
  });
  const rows = [["Chokepoints", figure(cells.length)], timeRow(stats)];
  // The ends count too, and lie under their markers.
  const notes = [];
  if (cells.length === 0) notes.push("There is no route to cut.");
  else if (cells.every((cell) => sameCell(cell, start) || sameCell(cell, goal)))
    notes.push("Only S and G themselves: there is a way round every other cell.");
  return { panes: [{ layers: [spotsLayer(cells, "goal")] }], results: { rows, notes } };
}

/** @type {Query} */
export async function sight(asking) {
  const { tiling } = asking.cells;
  const { start, goal } = asking.markers;
  const radius = numberIn("radius") ?? 0;
  /** @type {FieldOfViewAnswer} */
  const { rect, rows, stats } = await ask(asking, "field-of-view", {
    viewers: [{ at: start, radius }],
    ...diagonalOption(),
  });
  /** @type {Cell[]} */
  const seen = rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) =>
      mark === "1" ? [tiling.cell(rect[0] + x, rect[1] + y, start[2])] : [],
    ),
  );
  const layers = [
    tintLayer(
      tiling,
      seen.filter((cell) => !asking.cells.isWall(cell)),
      () => 0.6,
    ),
    circleLayer(start, radius, "start"),
  ];
  const table = [
    ["Cells in view", figure(seen.length)],
    ["S sees G", seen.some((cell) => sameCell(cell, goal)) ? "yes" : "no"],
    timeRow(stats),
  ];
  const notes = asking.cells.isWall(start) ? ["Nothing is in view: the start is in a wall."] : [];
  return { panes: [{ layers }], results: { rows: table, notes } };
}
