// The TypeScript client over HTTP and the stream, against the real server and a faulty mock.
/** @import { Grid, PathAnswer, Point, Stream } from "gridpath-client" */
import assert from "node:assert/strict";
import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { Gridpath, GridpathError } from "gridpath-client";
import { LEVEL_UPLOAD, serveForms, serveRecorder } from "./recorder.js";
import { PATIENCE_MS, TOP, run, scratchFolder, serve, serveFaults, until } from "./support.js";

const YARD = { rows: [".....", ".###.", "....."] };
/** @type {{ start: Point, goal: Point }} */
const ACROSS = { start: [0, 0], goal: [4, 0] };
const KEEP = [{ from: ACROSS.start, to: ACROSS.goal }];
const wallAt = (/** @type {Point} */ at) => ({ edits: [{ at, to: "wall" }] });

/** Handlers for a watch that keep what they are told. */
function recorder() {
  /** @type {PathAnswer[]} */
  const routes = [];
  /** @type {string[]} */
  const endings = [];
  const onRoute = (/** @type {PathAnswer} */ route) => void routes.push(route);
  const onEnd = (/** @type {GridpathError} */ error) => void endings.push(error.code);
  return { routes, endings, onRoute, onEnd };
}

test("grids are uploaded, forked, listed, exported and deleted", async (t) => {
  const { client } = await serve(t);
  const file = new TextEncoder().encode("..W\n...\n");
  const base = await client.upload("base", file, { legend: { W: 4 }, diagonal: "always" });
  assert.deepEqual([base.width, base.legend.W, base.diagonal], [3, 4, "always"]);
  await client.upload("fork", { from: "base" });
  await client.upload("copy", await client.export("fork"));
  assert.equal((await client.summary("copy")).legend.W, 4);
  await assert.rejects(client.upload("base", YARD, { replace: false }), {
    code: "version_mismatch",
  });
  await client.delete("fork");
  const first = await client.list({ limit: 1 });
  const rest = await client.list({ after: first.next ?? undefined });
  assert.deepEqual(
    [...first.grids, ...rest.grids].map(({ name }) => name),
    ["base", "copy"],
  );
});

/** Runs every operation that a grid has, on a new YARD. @param {Grid} yard */
async function checkGrid(yard) {
  assert.equal((await yard.path(ACROSS)).cost, 4);
  assert.equal((await yard.paths({ queries: [ACROSS, ACROSS] })).results.length, 2);
  assert.equal((await yard.flowField({ goals: [[4, 0]] })).directions[0], "66665");
  assert.equal((await yard.reachable({ start: [0, 0], max_cost: 1 })).cells.length, 3);
  assert.deepEqual((await yard.matrix({ sources: [[0, 0]], targets: [[4, 2]] })).costs, [[6]]);
  assert.equal((await yard.lineOfSight({ start: [2, 0], goal: [2, 2] })).clear, false);
  assert.deepEqual((await yard.nearest({ point: [2, 0] })).point, [2, 0]);
  assert.equal(
    (
      await yard.validate({
        waypoints: [
          [2, 0],
          [2, 2],
        ],
      })
    ).failed_at,
    1,
  );
  assert.equal((await yard.chokepoints({ keep_connected: KEEP })).cells.length, 2);
  assert.equal((await yard.edit(wallAt([2, 0]))).changed, 1);
  await assert.rejects(yard.edit({ ...wallAt([2, 2]), keep_connected: KEEP }), (error) => {
    assert.ok(error instanceof GridpathError);
    assert.deepEqual(
      [error.code, error.problem?.blocked, error.transient],
      ["would_block", [0], false],
    );
    return true;
  });
  const view = await yard.fieldOfView({ viewers: [{ at: [0, 0], radius: 1 }] });
  assert.deepEqual(view.rows, ["11", "10"]);
  assert.equal((await yard.plan({ units: [ACROSS] })).steps, 8);
  assert.equal((await yard.summary({ at_version: 1 })).open_cells, 12);
  assert.equal((await yard.export()).rows?.[0], "..#..");
  assert.equal((await yard.history({ after: 1 })).changes[0].version, 2);
}

/** @param {Stream} stream */
async function checkSubscriptions(stream) {
  const watched = recorder();
  const watch = stream.watch("yard", ACROSS, watched);
  await until("there is a route", () => watched.routes.length);
  watch.move([4, 2]);
  await until("the move is answered", () => watched.routes.at(-1)?.cost === 2);
  watch.stop();
  let version = 0;
  const onChange = (/** @type {{ version: number }} */ change) => void (version = change.version);
  const follow = stream.follow("yard", { after: 1 }, { ...watched, onChange });
  await until("the edit is heard of", () => version === 2);
  follow.stop();
}

/** @param {Gridpath} client */
async function checkFilesAndServer(client) {
  const text = await client.download("yard", { format: "text", at_version: 1 });
  assert.equal(new TextDecoder().decode(text), ".....\n.###.\n.....\n");
  const picture = await client.image("yard", { ...ACROSS, scale: 3 });
  assert.equal((await client.upload("drawn", new Blob([Buffer.from(picture)]))).width, 15);
  await assert.rejects(client.image("none"), { code: "grid_not_found" });
  await assert.rejects(client.deleteIf("drawn", { if_version: 9 }), { code: "version_mismatch" });
  assert.equal((await client.upload("drawn", "..#\n", { files: {}, if_version: 1 })).width, 3);
  assert.equal((await client.list()).grids.length, 2);
  assert.deepEqual(
    [await client.health(), await client.ready()],
    [{ status: "ok" }, { status: "ready" }],
  );
  assert.match(await client.metrics(), /^gridpath_/m);
  assert.equal((await client.openApi()).openapi, "3.1.0");
}

test("every operation of the API works, over HTTP and the stream", async (t) => {
  const token = "secret";
  const { url, unused } = await serveRecorder(t, (await serve(t, { token })).url, token);
  const client = new Gridpath({ url, token, timeoutMs: PATIENCE_MS });
  const stream = client.stream();
  t.after(() => stream.close());
  await client.upload("yard", YARD);
  await checkGrid(client.grid("yard"));
  await client.delete("yard");
  await client.upload("yard", YARD);
  await checkGrid(stream.grid("yard"));
  await checkSubscriptions(stream);
  assert.equal((await stream.list({ prefix: "y" })).grids[0].name, "yard");
  await checkFilesAndServer(client);
  assert.deepEqual(unused(), []);
});

test("a map goes in one form with the files that it refers to", async (t) => {
  const { url, uploads } = await serveForms(t);
  const options = { wall_property: "solid", cost_property: "mud", empty: -1, level: "Cave" };
  const files = {
    "forêt tiles.tsx": new Blob(["<tileset/>"]),
    "rock.tx": Buffer.from("<template/>"),
  };
  await new Gridpath({ url }).upload("level", "<map/>", { ...options, files });
  assert.deepEqual(uploads, [LEVEL_UPLOAD]);
});

test("a wrong token fails calls and watches at once", async (t) => {
  const { url } = await serve(t, { token: "secret" });
  const client = new Gridpath({ url, token: "wrong" });
  await assert.rejects(client.list(), { code: "unauthorized" });
  const [stream, watched] = [client.stream(), recorder()];
  t.after(() => stream.close());
  stream.watch("yard", ACROSS, watched);
  await assert.rejects(stream.grid("yard").path(ACROSS), { code: "unauthorized" });
  assert.deepEqual(watched.endings, ["unauthorized"]);
});

test("a watch is renewed after a restart, from where the unit now is", async (t) => {
  const server = await serve(t, { token: "secret", durable: true });
  await server.client.upload("yard", YARD);
  /** @type {boolean[]} */
  const states = [];
  const stream = server.client.stream({ onConnection: (open) => states.push(open) });
  const [watched, stopped] = [recorder(), recorder()];
  t.after(() => stream.close());
  const watch = stream.watch("yard", ACROSS, watched);
  const other = stream.watch("yard", ACROSS, stopped);
  await until("both have a route", () => watched.routes.length && stopped.routes.length);
  other.stop();

  await server.kill();
  watch.move([1, 0]);
  const askedWhileDown = stream.grid("yard").path(ACROSS);
  await server.restart();
  assert.equal((await askedWhileDown).cost, 4);
  await until("the watch is renewed", () => watched.routes.length === 2);
  await server.client.grid("yard").edit(wallAt([2, 0]));
  await until("the edit is pushed", () => watched.routes.length === 3);
  assert.deepEqual(
    watched.routes.map(({ cost }) => cost),
    [4, 3, 9],
  );
  assert.equal(stopped.routes.length, 1);
  assert.match(states.join(), /^true(,false)+,true$/);

  watch.move([4, 2]);
  await until("the move is answered", () => watched.routes.at(-1)?.cost === 2);
  await server.client.delete("yard");
  await until("the watch ends", () => watched.endings.length > 0);
  assert.deepEqual(watched.endings, ["deleted"]);
});

test("a message over the limit fails by itself, and the stream goes on", async (t) => {
  const { client } = await serve(t, { flags: ["--max-body", "1KiB"] });
  await client.upload("yard", YARD);
  const [stream, watched] = [client.stream(), recorder()];
  t.after(() => stream.close());
  const yard = stream.grid("yard");
  const large = { ...ACROSS, avoid: Array.from({ length: 200 }, () => ACROSS.goal) };
  const [refused, behind] = [yard.path(large), yard.path(ACROSS)];
  await assert.rejects(refused, { code: "too_large", message: /--max-body/ });
  assert.equal((await behind).cost, 4);

  stream.watch("yard", large, watched);
  await until("the watch ends", () => watched.endings.length > 0);
  assert.deepEqual(watched.endings, ["too_large"]);
  assert.equal((await yard.path(ACROSS)).cost, 4);
});

test("a read is repeated, but a write only if it surely did not happen", async (t) => {
  const { url, requests } = await serveFaults(t);
  const client = new Gridpath({ url });
  const edit = wallAt([0, 0]);
  assert.equal((await client.grid("drop-read").path(ACROSS)).version, 7);
  assert.equal((await client.grid("overloaded").edit(edit)).version, 7);
  await assert.rejects(client.grid("drop-write").edit(edit), { code: "connection_lost" });
  await assert.rejects(client.grid("store_unavailable").edit(edit), { code: "store_unavailable" });
  await assert.rejects(client.summary("proxy"), { code: "bad_response" });
  assert.deepEqual(requests, {
    "drop-read": 3,
    overloaded: 3,
    "drop-write": 1,
    store_unavailable: 1,
    proxy: 1,
  });
});

test("calls share connections, and time out", async (t) => {
  const { url, sockets } = await serveFaults(t);
  const client = new Gridpath({ url });
  for (let i = 0; i < 20; i++) await client.summary("fine");
  assert.ok(sockets.size <= 2, `${sockets.size} connections`);
  await assert.rejects(new Gridpath({ url, timeoutMs: 100 }).summary("stall"), {
    code: "client_timeout",
  });
});

test("a server that is down is unreachable", async (t) => {
  const { client, kill } = await serve(t);
  await kill();
  await assert.rejects(client.delete("yard"), { code: "unreachable", transient: true });
});

test("a write is repeated if the server's name did not resolve", async (t) => {
  const fetch = t.mock.method(globalThis, "fetch", () =>
    Promise.reject(new TypeError("fetch failed", { cause: { code: "ENOTFOUND" } })),
  );
  await assert.rejects(new Gridpath({ retries: 1 }).delete("yard"), { code: "unreachable" });
  assert.equal(fetch.mock.callCount(), 2);
});

test("an address with no scheme is refused at once", () => {
  assert.throws(() => new Gridpath({ url: "localhost:8080" }), /must begin with http/);
});

test("the stream repeats a query whose answer was lost, but never an edit", async (t) => {
  const { url, requests } = await serveFaults(t);
  const stream = new Gridpath({ url, timeoutMs: PATIENCE_MS }).stream();
  t.after(() => stream.close());
  await assert.rejects(stream.grid("drop-write").edit(wallAt([0, 0])), { code: "connection_lost" });
  assert.equal((await stream.grid("drop-read").path(ACROSS)).version, 7);
  assert.deepEqual([requests["drop-write"], requests["drop-read"]], [1, 3]);
});

test("the stream leaves a peer that has gone silent", async (t) => {
  const { url, requests } = await serveFaults(t);
  const stream = new Gridpath({ url, timeoutMs: 300 }).stream({ route: "silent" });
  t.after(() => stream.close());
  await until("it opens a second connection", () => requests.silent >= 2);
});

test("the packed client installs, and its example compiles and runs", async (t) => {
  const [{ url }, cwd] = [await serve(t), await scratchFolder(t)];
  const source = join(TOP, "proto/clients/typescript");
  // Its one dependency is packed too, so that the test needs no registry.
  const packed = await run(
    "npm",
    ["pack", "--silent", "--ignore-scripts", source, join(TOP, "node_modules/ws")],
    { cwd },
  );
  await writeFile(join(cwd, "package.json"), '{"type":"module"}');
  await run("npm", ["install", "--offline", "--no-audit", ...packed.split("\n")], { cwd });
  await copyFile(join(source, "example.ts"), join(cwd, "example.ts"));
  const types = [
    "--typeRoots",
    join(TOP, "node_modules/@types"),
    "--types",
    "node",
    "--skipLibCheck",
  ];
  await run(
    join(TOP, "node_modules/.bin/tsc"),
    ["--strict", "--module", "nodenext", ...types, "example.ts"],
    { cwd },
  );
  const printed = await run("node", ["example.js"], { cwd, env: { GRIDPATH_URL: url } });
  assert.equal(printed, "found 4\nrerouted 8\nwould_block");
});
