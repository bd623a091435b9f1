// A crowd: those round S and those round G change places, by one plan, and no two meet.
/** @import { Layer } from "./layers.js" */
/** @import { Asking, Query } from "./queries.js" */
/** @import { Cell, PlanAnswer, ReachableAnswer } from "./types.js" */
import { request } from "./api.js";
import { markerLayer, placeBetween } from "./layers.js";
import { ask, cellsOf, movement } from "./queries.js";
import { numberIn } from "./settings.js";
import { figure, timeRow, whyBlocked } from "./words.js";

const TICK_MS = 180;
/** At each end of a run. */
const RESTING_TICKS = 5;
const PLAN_TIMEOUT_MS = 3000;

/** @type {Record<string, string>} */
const REASONS = {
  unreachable:
    "some units have no route to the other side. One-way links and ledges serve only one of the sides",
  deadlock: "the units cannot pass each other",
  timeout: `none was found in ${PLAN_TIMEOUT_MS / 1000} seconds, so there may be too little room to pass`,
};

/**
 * The cells that are cheapest to walk to from a marker: at least `count`, if there are so many.
 * @param {Asking} asking
 * @param {"start" | "goal"} which
 * @param {number} count
 */
async function placesRound(asking, which, count) {
  const start = asking.markers[which];
  for (let max_cost = 8; ; max_cost *= 4) {
    const body = { start, max_cost, ...movement(asking, 1) };
    /** @type {ReachableAnswer} */
    const answer = await request(asking.call("reachable", body), asking.signal);
    if (answer.cells.length === 0)
      throw new Error(`No crowd: ${whyBlocked(asking.cells, start, which, 1)}.`);
    if (answer.cells.length >= count || max_cost > 10_000) return cellsOf(asking.cells, answer);
  }
}

/**
 * Plays the plan over and over. Every second unit is of the other side.
 * @param {PlanAnswer} answer
 * @returns {Layer}
 */
function crowdLayer({ plans, steps = 0 }) {
  const began = performance.now();
  return (context, view) => {
    const run = ((performance.now() - began) / TICK_MS) % (steps + 2 * RESTING_TICKS);
    const time = Math.max(0, run - RESTING_TICKS);
    plans.forEach(({ waypoints }, unit) => {
      const at = (/** @type {number} */ tick) => waypoints[Math.min(tick, waypoints.length - 1)];
      const place = placeBetween(view.tiling, at(Math.floor(time)), at(Math.ceil(time)), time % 1);
      markerLayer(place, unit % 2 === 0 ? "accent" : "tower")(context, view);
    });
    view.moving = plans.length > 0;
  };
}

/** @type {Query} */
export async function crowd(asking) {
  const pairs = Math.ceil((numberIn("units") ?? 2) / 2);
  const room = await placesRound(asking, "start", 4 * pairs);
  // Half of the ground stays free, or nobody could pass.
  const here = room.slice(0, Math.min(pairs, Math.ceil(room.length / 4)));
  const taken = new Set(here.map(String));
  /** @type {Cell[]} */
  const there = (await placesRound(asking, "goal", 2 * pairs)).filter(
    (cell) => !taken.has(String(cell)),
  );
  const units = here.slice(0, there.length).flatMap((cell, i) => [
    { start: cell, goal: there[i] },
    { start: there[i], goal: cell },
  ]);
  if (units.length === 0) throw new Error("No crowd: there is no room for two sides.");
  const body = { units, timeout_ms: PLAN_TIMEOUT_MS, ...movement(asking, 1) };
  /** @type {PlanAnswer} */
  const answer = await ask(asking, "plan", body);
  const { reason = "", status } = answer;
  const rows = [["Units", figure(units.length)]];
  if (status === "found") {
    rows.push(
      ["Ticks", figure(answer.steps)],
      ["Steps in all", figure(answer.sum_of_steps)],
      ["If each were alone", figure(answer.lower_bound)],
    );
  }
  rows.push(timeRow(answer.stats));
  const notes = status === "found" ? [] : [`No plan: ${REASONS[reason] ?? reason}.`];
  if (units.length < 2 * pairs) notes.push("There is no room for more units.");
  return { panes: [{ layers: [crowdLayer(answer)] }], results: { rows, notes } };
}
