// The TypeScript client's tactical fields and its chase. The annotations make tsc check the types.
/** @import { PathQuery, Point, UnitSize } from "gridpath-client" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, until } from "./support.js";

const YARD = { rows: [".....", ".###.", "....."] };
/** @type {Point} */
const start = [0, 0];
/** @type {Point} */
const goal = [4, 0];

for (const transport of ["HTTP", "the stream"]) {
  test(`tactics are asked over ${transport}`, async (t) => {
    const { client } = await serve(t);
    await client.upload("yard", YARD);
    const stream = client.stream();
    t.after(() => stream.close());
    const yard = (transport === "HTTP" ? client : stream).grid("yard");

    /** @type {PathQuery<Point, UnitSize>} */
    const melee = { start, size: [2, 1], target: { at: goal, sight: true }, prefer: "straight" };
    assert.deepEqual((await yard.path(melee)).waypoints.at(-1), [2, 0]);
    const { routes, warnings } = await yard.path({
      start,
      goals: [goal, [0, 2]],
      count: 2,
      zones: [{ center: goal, radius: 0, add: 1 }],
      costs: { water: 1 },
    });
    assert.deepEqual([routes?.map(({ cost }) => cost), warnings?.length], [[2, 5], 1]);
    const moves = await yard.reachable({ start, max_cost: 1, parents: true });
    assert.deepEqual(moves.parents, [null, 0, 0]);
    assert.equal((await yard.reachable({ start, sample: 5, seed: 7 })).cells.length, 5);
    const { results } = await yard.lineOfSight({ pairs: [[start, goal]] });
    assert.deepEqual(results, [{ clear: true, blocked_at: null }]);
    const view = await yard.fieldOfView({ viewers: [{ at: start, radius: 1 }] });
    assert.deepEqual(view.rows, ["11", "10"]);
  });
}

test("a chase is renewed after a restart, with its latest goal or target", async (t) => {
  const server = await serve(t, { durable: true });
  await server.client.upload("yard", YARD);
  const stream = server.client.stream();
  t.after(() => stream.close());
  /** @type {string[]} */
  const routes = [];
  const watch = stream.watch(
    "yard",
    { start, goals: [goal], range: 2 },
    {
      onRoute: ({ waypoints }) =>
        void routes.push(`${waypoints[0].join()} ${waypoints.at(-1)?.join()}`),
      onEnd: assert.ifError,
    },
  );
  await until("the first route", () => routes.length === 1);
  watch.move({ start: [1, 0], target: { at: goal } });
  await until("the move is answered", () => routes.length === 2);
  await server.kill();
  await server.restart();
  await until("the watch is renewed", () => routes.length === 3);

  await server.kill();
  watch.move({ goal: [0, 2] });
  await server.restart();
  await until("the watch is renewed again", () => routes.length === 4);
  assert.deepEqual(routes, ["0,0 2,0", "1,0 3,0", "1,0 3,0", "1,0 0,2"]);
});
