// The modes that ask the server one thing and show its answer.
/** @import { ChokepointsAnswer, Diagonal, FlowFieldAnswer, PathAnswer, Point, ReachableAnswer } from "gridpath-client" */
/** @import { Call } from "./api.js" */
/** @import { Pane } from "./board.js" */
/** @import { Results } from "./panel.js" */
/** @import { Session } from "./session.js" */
import { hasCode, request } from "./api.js";
import { samePoint } from "./cells.js";
import { inputById, selectById } from "./dom.js";
import { flowLayer, routeLayer, squaresLayer, tintLayer } from "./layers.js";
import { showCurl, wordsOf } from "./panel.js";

/** @typedef {{ panes: Pane[], results: Results }} Scene */
/** @typedef {(session: Session, markers: { start: Point, goal: Point }) => Promise<Scene>} Query */

/** @type {Record<string, string>} */
const REASONS = {
  start_blocked: "the start is in a wall",
  goal_blocked: "the goal is in a wall",
  unreachable: "walls cut the goal off",
  timeout: "the search ran out of time",
};
const TRACE_CELLS = 200_000;
const CONTESTANTS = [
  { title: "A*", algorithm: "astar" },
  { title: "Greedy DFS", algorithm: "dfs" },
  { title: "Jump points", algorithm: "jps" },
  { title: "Index", algorithm: "auto" },
];

const figure = (/** @type {number | null | undefined} */ value) =>
  value?.toLocaleString("en", { maximumFractionDigits: 2 }) ?? "–";
const duration = (/** @type {number} */ us) =>
  us < 1000 ? `${us.toFixed(1)} µs` : `${(us / 1000).toFixed(1)} ms`;
const unitSize = () => inputById("size").valueAsNumber || 1;

/** The movement rule that the user chose, if any. */
export function diagonalOption() {
  const rule = /** @type {Diagonal | ""} */ (selectById("diagonal").value);
  return { diagonal: rule || undefined };
}

const movement = () => ({ ...diagonalOption(), size: unitSize() === 1 ? undefined : unitSize() });

/** @template T @param {Call} call @returns {Promise<T>} */
function ask(call) {
  showCurl([call]);
  return request(call);
}

/**
 * Why the route does not reach the goal, if it does not.
 * @param {PathAnswer} result
 */
export function routeNotes({ status, reason = "" }) {
  if (status === "found") return [];
  return [
    `${status === "partial" ? "As near as it gets" : "No route"}: ${REASONS[reason] ?? reason}.`,
  ];
}

/** @type {Query} */
async function route(session, markers) {
  const [algorithm, shape] = [selectById("algorithm").value, selectById("shape").value];
  const partial = inputById("partial").checked || undefined;
  /** @type {PathAnswer} */
  const result = await ask(
    session.query("path", { ...markers, algorithm, shape, partial, ...movement() }),
  );
  const rows = [
    ["Cost", figure(result.cost)],
    ["Waypoints", figure(result.waypoints.length)],
    ["Search time", duration(result.stats.search_us)],
    ["Explored", figure(result.stats.expanded)],
    ["Method", result.stats.algorithm],
  ];
  return {
    panes: [{ layers: [routeLayer(result.waypoints, unitSize())] }],
    results: { rows, notes: routeNotes(result) },
  };
}

/**
 * One method's pane, table row and notes.
 * @param {Session} session
 * @param {string} title
 * @param {Call} call
 */
async function contest({ cells }, title, call) {
  try {
    /** @type {PathAnswer} */
    const result = await request(call);
    const { stats, trace = [] } = result;
    const notes = routeNotes(result);
    if (title === "Index" && result.status === "found" && stats.algorithm !== "index") {
      notes.push(`This version and query have no index of their own: ${stats.algorithm} answered.`);
      title = `Auto (${stats.algorithm})`;
    }
    if (trace.length === TRACE_CELLS)
      notes.push(`${title}: only the first ${figure(TRACE_CELLS)} cells are drawn.`);
    // A few scattered cells, such as jump points, would vanish as a tint.
    const explored =
      trace.length < 500
        ? squaresLayer(trace, "explored")
        : tintLayer(cells, trace, "explored", (i) => i / trace.length);
    const time = duration(stats.search_us);
    const caption = `${title} · ${figure(stats.expanded)} explored · ${time}`;
    const pane = { caption, layers: [explored, routeLayer(result.waypoints, unitSize())] };
    return { pane, row: [title, figure(result.cost), time, figure(stats.expanded)], notes };
  } catch (error) {
    if (!hasCode(error, "unsupported")) throw error;
    const pane = { caption: `${title} cannot serve this query`, layers: [] };
    return { pane, row: [title, "–", "–", "–"], notes: [`${title}: ${wordsOf(error)}`] };
  }
}

/** @type {Query} */
async function compare(session, markers) {
  const calls = CONTESTANTS.map(({ algorithm }) =>
    session.query("path", {
      ...markers,
      algorithm,
      shape: "turns",
      trace: TRACE_CELLS,
      ...movement(),
    }),
  );
  showCurl(calls);
  const entries = [];
  // One at a time, so that they do not take time from each other.
  for (const [i, call] of calls.entries())
    entries.push(await contest(session, CONTESTANTS[i].title, call));
  return {
    panes: entries.map(({ pane }) => pane),
    results: {
      columns: ["Method", "Cost", "Time", "Explored"],
      rows: entries.map(({ row }) => row),
      notes: [...new Set(entries.flatMap(({ notes }) => notes))],
    },
  };
}

/** @type {Query} */
async function flow(session, { goal }) {
  /** @type {FlowFieldAnswer} */
  const { directions, stats } = await ask(
    session.query("flow-field", { goals: [goal], ...movement() }),
  );
  const leading = directions.reduce((sum, row) => sum + row.replaceAll("0", "").length, 0);
  const rows = [
    ["Cells that lead to the goal", figure(leading)],
    ["Search time", duration(stats.search_us)],
  ];
  return { panes: [{ layers: [flowLayer(session.cells, directions)] }], results: { rows } };
}

/** @type {Query} */
async function reachable(session, { start }) {
  const budget = inputById("budget").valueAsNumber || 0;
  /** @type {ReachableAnswer} */
  const { cells, stats } = await ask(
    session.query("reachable", { start, max_cost: budget, ...movement() }),
  );
  const layer = tintLayer(session.cells, cells, "explored", (i) => 1 - cells[i][2] / (budget || 1));
  const rows = [
    ["Cells in reach", figure(cells.length)],
    ["Search time", duration(stats.search_us)],
  ];
  return { panes: [{ layers: [layer] }], results: { rows } };
}

/** @type {Query} */
async function chokepoints(session, { start, goal }) {
  /** @type {ChokepointsAnswer} */
  const { cells, stats } = await ask(
    session.query("chokepoints", { keep_connected: [{ from: start, to: goal }], ...movement() }),
  );
  const rows = [
    ["Chokepoints", figure(cells.length)],
    ["Search time", duration(stats.search_us)],
  ];
  // The ends count too, and lie under their markers.
  const notes = [];
  if (cells.length === 0) notes.push("There is no route to cut.");
  else if (cells.every((cell) => samePoint(cell, start) || samePoint(cell, goal)))
    notes.push("Only S and G themselves: there is a way round every other cell.");
  return { panes: [{ layers: [squaresLayer(cells, "goal")] }], results: { rows, notes } };
}

/** @type {Record<string, { hint: string, query: Query }>} */
export const QUERY_MODES = {
  route: { query: route, hint: "Drag S and G, or paint a wall across the route. Scroll to zoom." },
  compare: {
    query: compare,
    hint: "One query, four methods. Blue cells are those that each explored.",
  },
  flow: {
    query: flow,
    hint: "Every cell's next step to G: one search steers a whole wave. Zoom in for arrows.",
  },
  reachable: { query: reachable, hint: "Where a unit at S can go within its budget." },
  chokepoints: { query: chokepoints, hint: "One wall on any red cell would cut S off from G." },
};
