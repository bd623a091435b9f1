// One query by four methods, side by side.
/** @import { Call } from "./api.js" */
/** @import { Asking, Query } from "./queries.js" */
/** @import { PathAnswer } from "./types.js" */
import { hasCode, request } from "./api.js";
import { tintLayer } from "./area_layers.js";
import { routeLayer, spotsLayer } from "./layers.js";
import { wordsOf } from "./notices.js";
import { showCurl } from "./panel.js";
import { INEXACT, movement } from "./queries.js";
import { unitSize } from "./settings.js";
import { duration, figure, routeNotes } from "./words.js";

const TRACE_CELLS = 200_000;
const CONTESTANTS = [
  { title: "A*", algorithm: "astar" },
  { title: "Greedy DFS", algorithm: "dfs" },
  { title: "Jump points", algorithm: "jps" },
  { title: "Index", algorithm: "auto" },
];

/**
 * One method's pane, table row and notes.
 * @param {Asking} asking
 * @param {string} title
 * @param {Call} call
 */
async function contest(asking, title, call) {
  const { tiling } = asking.cells;
  try {
    /** @type {PathAnswer} */
    const result = await request(call, asking.signal);
    const { stats, trace = [] } = result;
    const notes = routeNotes(result, asking, unitSize());
    if (title === "Index" && stats.algorithm !== "index") {
      notes.push(`This version and query have no index of their own: ${stats.algorithm} answered.`);
      title = `Auto (${stats.algorithm})`;
    }
    if (trace.length === TRACE_CELLS)
      notes.push(`${title}: only the first ${figure(TRACE_CELLS)} cells are drawn.`);
    // A few scattered cells, such as jump points, would vanish as a tint.
    const explored =
      trace.length < 500
        ? spotsLayer(trace, "explored")
        : tintLayer(tiling, trace, (i) => i / trace.length);
    const time = duration(stats.search_us);
    const caption = `${title} · ${figure(stats.expanded)} explored · ${time}`;
    const pane = { caption, layers: [explored, routeLayer(tiling, result, unitSize())] };
    return { pane, row: [title, figure(result.cost), time, figure(stats.expanded)], notes };
  } catch (error) {
    if (!hasCode(error, "unsupported")) throw error;
    const pane = { caption: `${title} cannot serve this query`, layers: [] };
    return { pane, row: [title, "–", "–", "–"], notes: [`${title}: ${wordsOf(error)}`] };
  }
}

/** @type {Query} */
export async function compare(asking) {
  const shared = { ...asking.markers, shape: "turns", trace: TRACE_CELLS, ...movement(asking) };
  const calls = CONTESTANTS.map(({ algorithm }) => asking.call("path", { ...shared, algorithm }));
  showCurl(calls);
  const entries = [];
  // One at a time, so that they do not take time from each other.
  for (const [i, call] of calls.entries())
    entries.push(await contest(asking, CONTESTANTS[i].title, call));
  return {
    panes: entries.map(({ pane }) => pane),
    results: {
      columns: ["Method", "Cost", "Time", "Explored"],
      rows: entries.map(({ row }) => row),
      notes: [
        ...new Set(entries.flatMap(({ notes }) => notes)),
        `${INEXACT} The others are exact.`,
      ],
    },
  };
}
