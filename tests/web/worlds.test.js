// The TypeScript client on worlds. The annotations make tsc check the types of the points too.
/** @import { FloorPoint, LinkInput, Point } from "gridpath-client" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, until } from "./support.js";

const FLOORS = [{ rows: ["..."] }, { cells: [[1, 1, 1]] }];
/** @type {LinkInput<FloorPoint>} */
const STAIRS = { id: "stairs", from: [2, 0], to: { x: 2, y: 0, floor: 1 }, cost: 3 };

test("on floors, points have three parts", async (t) => {
  const client = (await serve(t)).client.withFloors();
  await client.upload("plan", { floors: FLOORS, links: [STAIRS] });
  const summary = await client.upload("tower", await client.export("plan"));
  assert.deepEqual([summary.floors, summary.links?.[0].to[2]], [2, 1]);

  const tower = client.grid("tower");
  const route = await tower.path({ start: [0, 0], goal: [2, 0, 1], shape: "turns" });
  /** @type {FloorPoint[]} */
  const waypoints = route.waypoints;
  assert.equal(waypoints.join(" "), "0,0,0 2,0,0 2,0,1");
  assert.deepEqual(route.links, [{ id: "stairs", at: 1 }]);
  const { cells } = await tower.reachable({ start: [0, 0], max_cost: 5 });
  assert.deepEqual(cells.at(-1), [2, 0, 1, 5]);
  const field = await tower.flowField({ goals: [[0, 0, 1]] });
  assert.equal(field.floors?.map(({ directions }) => directions[0]).join(" "), "66L 544");
  assert.deepEqual(field.links, [{ id: "stairs", from: [2, 0, 0], to: [2, 0, 1] }]);
});

test("a watch moves between floors, and hears that a link has gone", async (t) => {
  const { client } = await serve(t);
  await client.withFloors().upload("tower", { floors: FLOORS, links: [STAIRS] });
  const stream = client.stream().withFloors();
  t.after(() => stream.close());
  /** @type {(number | null)[]} */
  const costs = [];
  const watch = stream.watch(
    "tower",
    { start: [0, 0], goal: [0, 0, 1] },
    { onRoute: ({ cost }) => void costs.push(cost), onEnd: assert.ifError },
  );
  await until("the first route", () => costs.length === 1);
  await stream.grid("tower").edit({ remove_links: ["stairs"] });
  await until("the route breaks", () => costs.length === 2);
  watch.move([1, 0, 1]);
  await until("the move is answered", () => costs.length === 3);
  assert.deepEqual(costs, [7, null, 1]);
});

test("a map file takes a world's options, and its points keep two parts", async (t) => {
  const { client } = await serve(t);
  /** @type {Point[]} */
  const [west, east] = [
    [-2, -1],
    [1, -1],
  ];
  const barriers = [{ between: [west, east], one_way: true }];
  await client.upload("ring", "....", { layout: "hex-odd-r", wrap: "x", top_left: west, barriers });
  const ring = client.grid("ring");
  assert.equal((await ring.path({ start: west, goal: east })).cost, 3);
  await ring.edit({ remove_barriers: barriers });
  /** @type {Point[]} */
  const waypoints = (await ring.path({ start: west, goal: east })).waypoints;
  assert.deepEqual(waypoints, [west, east]);
  // @ts-expect-error Without withFloors(), a point has no third part.
  await assert.rejects(ring.path({ start: west, goal: [1, -1, 1] }), { code: "out_of_bounds" });
});
