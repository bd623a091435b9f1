// The TypeScript client's plans. The annotations make tsc check the types.
/** @import { PlanQuery, Point } from "gridpath-client" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./support.js";

for (const transport of ["HTTP", "the stream"]) {
  test(`a crowd is planned over ${transport}, whole and tick by tick`, async (t) => {
    const { client } = await serve(t);
    await client.upload("hall", { rows: [".....", "##.##"] });
    const stream = client.stream();
    t.after(() => stream.close());
    const hall = (transport === "HTTP" ? client : stream).grid("hall");

    /** @type {PlanQuery} */
    let query = {
      units: [
        { start: [0, 0], goal: [4, 0] },
        { start: [4, 0], goal: [0, 0] },
      ],
    };
    const whole = await hall.plan(query);
    assert.deepEqual([whole.status, whole.lower_bound], ["found", 8]);

    /** @type {Point[]} */
    let places = [];
    for (let tick = 0, status = "partial"; status === "partial" && tick < 20; ++tick) {
      const answer = await hall.plan({ ...query, horizon: 1 });
      places = answer.plans.flatMap(({ waypoints }) => waypoints.slice(-1));
      const units = query.units.map((unit, i) => ({ ...unit, start: places[i] ?? unit.start }));
      query = { units, state: answer.state };
      status = answer.status;
    }
    assert.equal(places.join(" "), "4,0 0,0");
  });
}
