// The TypeScript client's past versions and follows. The annotations make tsc check the types.
/** @import { Change, Stream } from "gridpath-client" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Gridpath } from "gridpath-client";
import { PATIENCE_MS, TOP, serve, until } from "./support.js";

/** @param {Gridpath | Stream} via @param {number} x */
const build = (via, x) => via.grid("row").edit({ edits: [{ at: [x, 0], to: "wall" }] });

/** @param {Stream} stream @param {number} [after] */
function record(stream, after) {
  /** @type {(number | string)[]} */
  const heard = [];
  const follow = stream.follow(
    "row",
    { after },
    {
      onChange: (/** @type {Change} */ { version }) => void heard.push(version),
      onEnd: ({ code }) => void heard.push(code),
    },
  );
  return { heard, follow };
}

test("the past is queried, and its patches rebuild it", async (t) => {
  const { client } = await serve(t);
  await client.upload("row", "....", { history: 2 });
  for (const x of [1, 2, 3]) await build(client, x);
  const past = await client.grid("row").nearest({ point: [3, 0], at_version: 3 });
  assert.deepEqual([past.version, past.point], [3, [3, 0]]);
  assert.equal((await client.summaryAt("row", 2)).open_cells, 3);
  await assert.rejects(client.exportAt("row", 1), { code: "version_gone" });

  const { oldest_version, changes, next } = await client.history("row");
  await client.upload("copy", await client.exportAt("row", oldest_version));
  for (const { patch } of changes) await client.grid("copy").edit(patch ?? {});
  assert.deepEqual([await client.export("copy"), next], [await client.export("row"), null]);
  assert.equal((await client.history("row", { limit: 1 })).next, 3);
});

test("a follow goes on from its last version after a restart", async (t) => {
  const server = await serve(t, { durable: true });
  await server.client.upload("row", ".....");
  const stream = server.client.stream();
  t.after(() => stream.close());
  const [fromNow, stopped, early] = [record(stream), record(stream, 0), record(stream, 9)];
  await build(stream, 0);
  await until("both have heard", () => fromNow.heard.length + stopped.heard.length === 3);
  stopped.follow.stop();

  await server.kill();
  await server.restart();
  const writer = new Gridpath({ url: server.url, timeoutMs: PATIENCE_MS });
  await build(writer, 1);
  await writer.upload("row", "..");
  await until("it has caught up", () => fromNow.heard.length === 3);
  await writer.delete("row");
  await until("it has ended", () => fromNow.heard.length === 4);
  assert.deepEqual(
    [fromNow.heard, stopped.heard, early.heard],
    [[2, 3, 4, "deleted"], [1, 2], ["version_not_reached"]],
  );
});

test("a follow does not carry on with another grid of the same name", async (t) => {
  const server = await serve(t, { flags: ["--load", `${TOP}/examples/maps/arena.txt`] });
  const stream = server.client.stream();
  t.after(() => stream.close());
  /** @type {string[]} */
  const ends = [];
  let started = false;
  stream.follow(
    "arena",
    { after: 0 },
    { onChange: () => void (started = true), onEnd: ({ code }) => void ends.push(code) },
  );
  await until("it has started", () => started);
  await server.kill();
  await server.restart();
  await until("it has ended", () => ends.length > 0);
  assert.deepEqual(ends, ["version_mismatch"]);
});
