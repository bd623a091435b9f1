// What the Node tests share: a real gridpath, a mock of one, and the tools that may be absent.
/** @import { AddressInfo } from "node:net" */
/** @import { Server } from "node:http" */
/** @import { TestContext } from "node:test" */
import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Gridpath } from "gridpath-client";
import { WebSocketServer } from "ws";
import { launchGridpath } from "../../examples/tower-defence/dist/launch.js";

export const TOP = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAM = process.env.GRIDPATH_BIN ?? join(TOP, "build/gridpath");

/** How long a test waits for what must happen. Only a failing test uses it up. */
export const PATIENCE_MS = 120_000;

/**
 * A folder that goes when the test ends.
 * @param {TestContext} t
 */
export async function scratchFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "gridpath-test-"));
  t.after(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/**
 * A server for the length of a test. After `kill`, `restart` brings it back at the same address.
 * @param {TestContext} t
 * @param {{ token?: string, durable?: boolean, flags?: string[] }} options
 */
export async function serve(t, { token, durable = false, flags = [] } = {}) {
  // Hooks run in order, and the server must be gone before its folder is.
  let kill = () => Promise.resolve();
  t.after(() => kill());
  const store = durable ? `sqlite:${await scratchFolder(t)}/store.db` : "memory";
  const access = () => (token ? ["--token", token] : []);
  const launch = (/** @type {string} */ port) =>
    launchGridpath(PROGRAM, ["--port", port, "--store", store, ...access(), ...flags]);
  let running = await launch("0");
  const { url } = running;
  kill = () => running.stop("SIGKILL");
  const restart = async (newToken = token) => {
    token = newToken;
    running = await launch(new URL(url).port);
  };
  return { url, client: new Gridpath({ url, token, timeoutMs: PATIENCE_MS }), kill, restart };
}

/**
 * Serves on a free port until the test ends, and gives the address.
 * @param {TestContext} t
 * @param {Server} server
 */
export async function listen(t, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
}

/** A request that came on a stream. @param {Buffer} data */
export function streamRequest(data) {
  const request = /** @type {unknown} */ (JSON.parse(data.toString()));
  return /** @type {{ id: number, op: string, grid?: string }} */ (request);
}

/**
 * Stands in for a server in trouble. The first part of a request's grid name says what it does:
 * `drop` hangs up, `stall` never answers, `half` stalls in the body, `cut` hangs up there, `proxy`
 * sends a proxy's error page, and anything else is the code of a 503. The third request for a name
 * succeeds. `count-NAME` gives the number of requests for NAME as its version.
 *
 * A stream knows `drop` and `stall`, and answers only its first `auth`. Its `route` counts as a
 * request, and if that is `stall` it never opens.
 * @param {TestContext} t
 */
export async function serveFaults(t) {
  /** @type {Record<string, number>} */
  const requests = {};
  const sockets = new Set();
  const faultOf = (name = "") => {
    requests[name] = (requests[name] ?? 0) + 1;
    return requests[name] > 2 ? "fine" : name.split("-")[0];
  };
  const server = createServer((request, response) => {
    const name = request.url?.split(/[/?]/)[3] ?? "";
    const fault = faultOf(name);
    const half = () => response.writeHead(200, { "Content-Length": 13 });
    sockets.add(request.socket);
    request.resume();
    if (name.startsWith("count-")) response.end(`{"version":${requests[name.slice(6)] ?? 0}}`);
    else if (fault === "fine") response.end('{"version":7}');
    else if (fault === "drop") request.socket.destroy();
    else if (fault === "half") half().write('{"ver');
    else if (fault === "cut") half().write('{"ver', () => request.socket.end());
    else if (fault === "proxy") response.writeHead(404).end("<html>Not found</html>");
    else if (fault !== "stall")
      response.writeHead(503).end(JSON.stringify({ code: fault, detail: fault }));
  });
  server.on("upgrade", (request, socket, head) => {
    const route = request.url?.split("route=")[1];
    faultOf(route);
    socket.on("error", () => socket.destroy());
    t.after(() => socket.destroy());
    if (route === "stall") return;
    new WebSocketServer({ noServer: true }).handleUpgrade(request, socket, head, (stream) =>
      stream.on("message", (/** @type {Buffer} */ data) => {
        const { id, op, grid } = streamRequest(data);
        const fault = op !== "auth" ? faultOf(grid) : id === 1 ? "fine" : "stall";
        if (fault === "drop") stream.terminate();
        if (fault === "fine") stream.send(JSON.stringify({ id, result: { version: 7 } }));
      }),
    );
  });
  server.keepAliveTimeout = 0; // Tests count connections, so a slow client must keep its own.
  return { url: await listen(t, server), requests, sockets };
}

/**
 * The full path of a program, and the test option that skips if there is none.
 * @param {...string} names
 */
export function tool(...names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const path = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  return { path: path ?? "", needed: { skip: path ? false : `${names[0]} is not on PATH` } };
}

/**
 * Runs a program to its end, and gives what it printed.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: object }} options
 */
export async function run(program, args, { cwd = TOP, env = {} } = {}) {
  const { stdout } = await promisify(execFile)(program, args, {
    cwd,
    env: { ...process.env, ...env },
  });
  return stdout.trim();
}

/** @param {string} what @param {() => unknown} holds */
export async function until(what, holds) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(10);
  }
}
