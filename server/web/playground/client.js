// Made from proto/clients/typescript by: npm run generate:playground

// proto/clients/typescript/src/calls.ts
var gridPath = (name) => `v1/grids/${encodeURIComponent(name)}`;
function queryString(options) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(options)) {
    if (value !== void 0)
      query.set(key, typeof value === "string" ? value : JSON.stringify(value));
  }
  const text = query.toString();
  return text && `?${text}`;
}
function get(path, query = {}) {
  return { method: "GET", path: path + queryString(query), writes: false };
}
function callOf(grid, op, fields) {
  const path = gridPath(grid);
  if (op === "summary") return get(path, fields);
  if (op === "export" || op === "history") return get(`${path}/${op}`, fields);
  const body = JSON.stringify(fields);
  return op === "edit" ? { method: "PATCH", path, writes: true, body } : { method: "POST", path: `${path}/${op}`, writes: false, body };
}
function isFile(map) {
  return typeof map === "string" || [Uint8Array, ArrayBuffer, Blob].some((it) => map instanceof it);
}
function formOf(map, files) {
  const blobOf = (contents) => new Blob([contents]);
  const form = new FormData();
  form.append("map", blobOf(map), "map");
  for (const [name, contents] of Object.entries(files)) form.append("file", blobOf(contents), name);
  return form;
}

// proto/clients/typescript/src/grid.ts
var Grid = class {
  constructor(name, run) {
    this.name = name;
    this.#run = run;
  }
  name;
  #run;
  summary(query = {}) {
    return this.#run("summary", query);
  }
  /** An upload that makes the same grid again. */
  export(query = {}) {
    return this.#run("export", query);
  }
  /** One page of the changes that made the grid's versions. Pass its `next` as `after`. */
  history(query = {}) {
    return this.#run("history", query);
  }
  /** No route is an answer, not an error: look at `status`. */
  path(query) {
    return this.#run("path", query);
  }
  /** Many paths from one version of the grid. */
  paths(batch) {
    return this.#run("paths", batch);
  }
  /** Applies all of the edits or none. Fails with `would_block` if `keep_connected` forbids them. */
  edit(request) {
    return this.#run("edit", request);
  }
  flowField(query) {
    return this.#run("flow-field", query);
  }
  reachable(query) {
    return this.#run("reachable", query);
  }
  matrix(query) {
    return this.#run("matrix", query);
  }
  /** With `pairs`, the answer has `results`. */
  lineOfSight(query) {
    return this.#run("line-of-sight", query);
  }
  fieldOfView(query) {
    return this.#run("field-of-view", query);
  }
  nearest(query) {
    return this.#run("nearest", query);
  }
  validate(query) {
    return this.#run("validate", query);
  }
  chokepoints(query) {
    return this.#run("chokepoints", query);
  }
  /** Moves many units so that none meets another. No plan is an answer: look at `status`. */
  plan(query) {
    return this.#run("plan", query);
  }
};

// proto/clients/typescript/src/error.ts
var TRANSIENT = /* @__PURE__ */ new Set([
  "unreachable",
  "connection_lost",
  "client_timeout",
  "overloaded",
  "store_unavailable"
]);
var NOT_APPLIED = /* @__PURE__ */ new Set(["unreachable", "overloaded"]);
var GridpathError = class _GridpathError extends Error {
  /**
   * `code` is the problem's, or one of the client's own: `unreachable` (nothing was sent),
   * `connection_lost` or `client_timeout` (a write may have been applied), `bad_response`, `closed`.
   */
  constructor(code, message, details = {}) {
    super(message, details);
    this.code = code;
    this.problem = details.problem;
  }
  code;
  name = "GridpathError";
  /** The server's problem document, if it sent one. */
  problem;
  static from(problem) {
    return new _GridpathError(problem.code, problem.detail, { problem });
  }
  /** Whether the fault lies with the moment, and not with the request. */
  get transient() {
    return TRANSIENT.has(this.code);
  }
};
function mayRetry(error, writes) {
  return writes ? NOT_APPLIED.has(error.code) : error.transient;
}
function backoffMs(attempt2) {
  return Math.min(2e3, 50 * 2 ** attempt2) * (0.5 + Math.random() / 2);
}

// proto/clients/typescript/src/http.ts
var NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];
function failure(cause, settings, deadline) {
  if (deadline.aborted) {
    return new GridpathError("client_timeout", `no answer within ${settings.timeoutMs} ms`, {
      cause
    });
  }
  const code = cause.cause?.code ?? "";
  return NEVER_CONNECTED.includes(code) ? new GridpathError("unreachable", `cannot connect to ${settings.url}: ${code}`, { cause }) : new GridpathError("connection_lost", `the connection to ${settings.url} failed`, { cause });
}
async function decode(response, call) {
  const { status } = response;
  if (status === 204) return void 0;
  if (call.raw && response.ok) return new Uint8Array(await response.arrayBuffer());
  const text = await response.text();
  try {
    const json = JSON.parse(text);
    if (status < 300) return json;
    if (typeof json.code === "string") return GridpathError.from(json);
  } catch {
  }
  const code = status >= 502 && status <= 504 ? "connection_lost" : "bad_response";
  return new GridpathError(code, `HTTP ${status} that is not from gridpath: ${text.slice(0, 200)}`);
}
async function attempt(settings, call, deadline) {
  const authorization = settings.token ? { Authorization: `Bearer ${settings.token}` } : void 0;
  const request = new Request(settings.url + call.path, {
    method: call.method,
    body: call.body,
    headers: { ...call.headers, ...authorization }
  });
  try {
    const response = await fetch(request, { signal: deadline });
    const outcome = await decode(response, call);
    return { outcome, retryAfterMs: 1e3 * Number(response.headers.get("Retry-After")) || 0 };
  } catch (cause) {
    return { outcome: failure(cause, settings, deadline), retryAfterMs: 0 };
  }
}
async function repeat(settings, call, deadline) {
  const endsAt = performance.now() + settings.timeoutMs;
  for (let tries = 0; ; tries++) {
    const { outcome, retryAfterMs } = await attempt(settings, call, deadline);
    if (!(outcome instanceof GridpathError)) return outcome;
    const pauseMs = retryAfterMs + backoffMs(tries);
    const inTime = performance.now() + pauseMs < endsAt;
    if (tries >= settings.retries || !inTime || !mayRetry(outcome, call.writes)) throw outcome;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
function send(settings, call) {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), settings.timeoutMs);
  return repeat(settings, call, deadline.signal).finally(() => clearTimeout(timer));
}

// proto/clients/typescript/src/connection.ts
var MESSAGE_TOO_BIG = 1009;
async function socketClass() {
  return "WebSocket" in globalThis ? WebSocket : (await import("ws")).WebSocket;
}
var Connection = class {
  #socket;
  #listener;
  #waiting = /* @__PURE__ */ new Map();
  #auth;
  #heartbeat;
  #silentBeats = 0;
  #lastId = 0;
  #state = "opening";
  constructor(Socket, settings, listener) {
    this.#listener = listener;
    this.#auth = { op: "auth", body: { token: settings.token ?? "" } };
    this.#socket = new Socket(settings.url);
    this.#socket.onopen = () => this.send(this.#auth, (outcome) => this.#authenticated(outcome));
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onerror = () => this.close();
    this.#socket.onclose = ({ code, reason }) => {
      if (code === MESSAGE_TOO_BIG) this.#refuseLargest(reason);
      this.close();
    };
    this.#heartbeat = setInterval(() => this.#beat(), settings.timeoutMs);
  }
  get open() {
    return this.#state === "open";
  }
  /** Returns the request's id, by which the server names a watch or a follow. */
  send(request, settle) {
    const id = ++this.#lastId;
    this.#waiting.set(id, { request, settle });
    this.#socket.send(JSON.stringify({ id, ...request }));
    return id;
  }
  close(refusal) {
    if (this.#state === "closed") return;
    this.#state = "closed";
    clearInterval(this.#heartbeat);
    this.#socket.onopen = this.#socket.onmessage = null;
    this.#socket.close();
    this.#listener.closed(refusal);
    const lost = new GridpathError("connection_lost", "the stream closed before the answer came");
    for (const { settle } of this.#waiting.values()) settle?.(lost);
    this.#waiting.clear();
  }
  #authenticated(outcome) {
    if (outcome instanceof GridpathError) {
      this.close(outcome.transient ? void 0 : outcome);
    } else {
      this.#state = "open";
      this.#listener.opened();
    }
  }
  #receive(message) {
    this.#silentBeats = 0;
    if (message.event !== void 0) return this.#listener.event(message);
    this.#settle(message.id, message.error ? GridpathError.from(message.error) : message.result);
  }
  #settle(id, outcome) {
    const settle = this.#waiting.get(id)?.settle;
    this.#waiting.delete(id);
    settle?.(outcome);
  }
  /** If any request was over the limit, the largest was. Repeated, it would close every stream. */
  #refuseLargest(reason) {
    const encoder = new TextEncoder();
    let largest = { id: 0, bytes: 0 };
    for (const [id, { request }] of this.#waiting) {
      const bytes = encoder.encode(JSON.stringify(request)).length;
      if (bytes > largest.bytes) largest = { id, bytes };
    }
    this.#settle(largest.id, new GridpathError("too_large", reason));
  }
  /** A dead peer sends no close, and a browser cannot ping, so a quiet stream repeats `auth`. */
  #beat() {
    this.#silentBeats++;
    if (!this.open || this.#silentBeats > 2) this.close();
    else if (this.#silentBeats === 2) this.send(this.#auth);
  }
};

// proto/clients/typescript/src/follows.ts
var Follows = class {
  #all = /* @__PURE__ */ new Set();
  #byId = /* @__PURE__ */ new Map();
  #connection;
  add(grid, request, handlers) {
    const followed = { grid, request, handlers, failures: 0 };
    this.#all.add(followed);
    this.#register(followed);
    return {
      stop: () => {
        const follow = followed.id;
        if (follow !== void 0) this.#connection?.send({ op: "unfollow", body: { follow } });
        this.#all.delete(followed);
        this.#forgetId(followed);
      }
    };
  }
  /** The connection that is open from now on, or none. */
  use(connection) {
    this.#connection = connection;
    this.#byId.clear();
    for (const followed of this.#all) {
      followed.id = void 0;
      this.#register(followed);
    }
  }
  /** Without an error, nobody is told. */
  endAll(error) {
    const all = [...this.#all];
    this.#all.clear();
    this.#byId.clear();
    if (error) for (const followed of all) followed.handlers.onEnd(error);
  }
  dispatch(event) {
    const followed = this.#byId.get(event.follow);
    if (!followed) return;
    if (event.event === "follow_ended") {
      return this.#failed(
        followed,
        new GridpathError(event.reason, `the follow ended: ${event.reason}`)
      );
    }
    const { version, time, request_id, patch } = event;
    followed.request = { ...followed.request, after: version };
    followed.handlers.onChange({ version, time, request_id, patch });
  }
  #register(followed) {
    if (followed.id !== void 0 || !this.#all.has(followed) || !this.#connection) return;
    const request = { op: "follow", grid: followed.grid, body: followed.request };
    const id = this.#connection.send(request, (outcome) => {
      if (this.#byId.get(id) !== followed) return;
      if (outcome instanceof GridpathError) return this.#failed(followed, outcome);
      const { version, grid_id } = outcome;
      followed.request = { after: followed.request.after ?? version, if_id: grid_id };
      followed.failures = 0;
    });
    followed.id = id;
    this.#byId.set(id, followed);
  }
  #forgetId(followed) {
    if (followed.id !== void 0) this.#byId.delete(followed.id);
    followed.id = void 0;
  }
  #failed(followed, error) {
    this.#forgetId(followed);
    if (error.transient) {
      setTimeout(() => this.#register(followed), backoffMs(followed.failures++));
    } else {
      this.#all.delete(followed);
      followed.handlers.onEnd(error);
    }
  }
};

// proto/clients/typescript/src/stream.ts
function moveOf(to) {
  const isChase = typeof to === "object" && to !== null && ("goal" in to || "target" in to);
  return isChase ? to : { start: to };
}
function queryAfter(query, { start, goal, target }) {
  return {
    ...query,
    ...start ? { start } : {},
    ...goal || target ? { goal, goals: void 0, target } : {},
    ...target ? { range: void 0 } : {}
  };
}
var Stream = class {
  #settings;
  #onConnection;
  #calls = /* @__PURE__ */ new Set();
  #watches = /* @__PURE__ */ new Set();
  #watchById = /* @__PURE__ */ new Map();
  #follows = new Follows();
  #connection;
  #failedConnections = 0;
  #reconnection;
  #ended;
  constructor(settings, onConnection) {
    this.#settings = settings;
    this.#onConnection = onConnection;
    void socketClass().then((Socket) => this.#connect(Socket));
  }
  /** This same stream, typed for grids that have floors: its points are `[x, y, floor]`. */
  withFloors() {
    return this;
  }
  /** Queries and edits on a grid. While the stream is down they wait, up to the timeout. */
  grid(name) {
    return new Grid(name, (op, body) => this.#call({ op, grid: name, body }));
  }
  /** One page of grids. Pass its `next` as `after` for the next. */
  list(options = {}) {
    return this.#call({ op: "grids", body: options });
  }
  /** Follows a route through edits and reconnections. */
  watch(grid, query, handlers) {
    if (this.#ended) throw this.#ended;
    const watched = { grid, query, handlers, failures: 0 };
    this.#watches.add(watched);
    this.#register(watched);
    return {
      move: (to) => {
        const move = moveOf(to);
        watched.query = queryAfter(watched.query, { ...move });
        this.#tell(watched, "move", move, (outcome) => this.#answered(watched, outcome));
      },
      stop: () => {
        this.#watches.delete(watched);
        this.#unregister(watched);
      }
    };
  }
  /** Hears of every version later than `after`, by default the current one, through reconnections. */
  follow(grid, request, handlers) {
    if (this.#ended) throw this.#ended;
    return this.#follows.add(grid, request, handlers);
  }
  /** Calls that are still waiting fail with `closed`. */
  close() {
    this.#watches.clear();
    this.#follows.endAll();
    this.#end(new GridpathError("closed", "the stream was closed"));
  }
  #end(error) {
    this.#ended ??= error;
    clearTimeout(this.#reconnection);
    for (const call of this.#calls) call.finish(error);
    for (const watched of this.#watches) this.#endWatch(watched, error);
    this.#follows.endAll(error);
    this.#connection?.close();
  }
  #connect(Socket) {
    if (this.#ended) return;
    this.#connection = new Connection(Socket, this.#settings, {
      opened: () => {
        this.#failedConnections = 0;
        this.#follows.use(this.#connection);
        for (const call of this.#calls) this.#transmit(call);
        for (const watched of this.#watches) this.#register(watched);
        this.#onConnection?.(true);
      },
      event: (event) => "follow" in event ? this.#follows.dispatch(event) : this.#dispatch(event),
      closed: (refusal) => {
        for (const watched of this.#watches) watched.id = void 0;
        this.#watchById.clear();
        this.#follows.use(void 0);
        if (refusal) this.#end(refusal);
        if (this.#ended) return;
        this.#reconnection = setTimeout(
          () => this.#connect(Socket),
          backoffMs(this.#failedConnections++)
        );
        this.#onConnection?.(false);
      }
    });
  }
  #call(request) {
    if (this.#ended) return Promise.reject(this.#ended);
    const { timeoutMs } = this.#settings;
    return new Promise((resolve, reject) => {
      const finish = (outcome) => {
        clearTimeout(deadline);
        this.#calls.delete(call);
        if (outcome instanceof GridpathError) reject(outcome);
        else resolve(outcome);
      };
      const call = { request, tries: 0, sent: false, finish };
      const deadline = setTimeout(() => {
        const code = call.sent ? "client_timeout" : "unreachable";
        finish(new GridpathError(code, `no answer within ${timeoutMs} ms`));
      }, timeoutMs);
      this.#calls.add(call);
      this.#transmit(call);
    });
  }
  #transmit(call) {
    if (call.sent || !this.#calls.has(call) || !this.#connection?.open) return;
    call.sent = true;
    this.#connection.send(call.request, (outcome) => {
      const retry = outcome instanceof GridpathError && call.request.op !== "edit" && mayRetry(outcome, false);
      if (!retry || call.tries >= this.#settings.retries) return call.finish(outcome);
      call.sent = false;
      setTimeout(() => this.#transmit(call), backoffMs(call.tries++));
    });
  }
  #register(watched) {
    if (watched.id !== void 0 || !this.#watches.has(watched) || !this.#connection?.open) return;
    const request = { op: "watch", grid: watched.grid, body: watched.query };
    watched.id = this.#connection.send(request, (outcome) => this.#answered(watched, outcome));
    this.#watchById.set(watched.id, watched);
  }
  #unregister(watched) {
    this.#tell(watched, "unwatch", {});
    if (watched.id !== void 0) this.#watchById.delete(watched.id);
    watched.id = void 0;
  }
  /** While the stream is down there is nobody to tell: the renewal carries the news. */
  #tell(watched, op, body, settle) {
    if (watched.id === void 0 || !this.#connection?.open) return;
    this.#connection.send({ op, grid: watched.grid, body: { watch: watched.id, ...body } }, settle);
  }
  #dispatch(event) {
    const watched = this.#watchById.get(event.watch);
    if (watched && event.event === "route") this.#answered(watched, event.result);
    if (watched && event.event === "watch_ended") {
      this.#answered(watched, new GridpathError(event.reason, `the watch ended: ${event.reason}`));
    }
  }
  /** Passes a route on. After an error the watch is renewed if that may help, and ends if not. */
  #answered(watched, outcome) {
    if (!this.#watches.has(watched) || watched.id === void 0) return;
    if (!(outcome instanceof GridpathError)) {
      watched.failures = 0;
      watched.handlers.onRoute(outcome);
    } else if (outcome.transient) {
      this.#unregister(watched);
      setTimeout(() => this.#register(watched), backoffMs(watched.failures++));
    } else {
      this.#endWatch(watched, outcome);
    }
  }
  #endWatch(watched, error) {
    this.#watches.delete(watched);
    this.#unregister(watched);
    watched.handlers.onEnd(error);
  }
};

// proto/clients/typescript/src/client.ts
var Gridpath = class {
  #settings;
  constructor({
    url = "http://127.0.0.1:8080",
    token,
    timeoutMs = 15e3,
    retries = 3
  } = {}) {
    if (!/^https?:\/\//i.test(url))
      throw new TypeError(`url must begin with http:// or https://, unlike "${url}"`);
    this.#settings = { url: new URL(url).href.replace(/\/?$/, "/"), token, timeoutMs, retries };
  }
  /** This same client, typed for grids that have floors: its points are `[x, y, floor]`. */
  withFloors() {
    return this;
  }
  /** Queries and edits on a grid, over HTTP. Sends nothing by itself. */
  grid(name) {
    return new Grid(name, (op, fields) => this.#send(callOf(name, op, fields)));
  }
  /** Creates or replaces a grid, from a JSON upload or a map file's contents. */
  upload(name, map, { replace = true, files, ...options } = {}) {
    const file = isFile(map) ? map : JSON.stringify(map);
    return this.#send({
      method: "PUT",
      path: gridPath(name) + queryString(options),
      writes: true,
      body: files ? formOf(file, files) : file,
      headers: replace ? {} : { "If-None-Match": "*" }
    });
  }
  summary(name) {
    return this.grid(name).summary();
  }
  /** The summary of a past version. */
  summaryAt(name, version) {
    return this.grid(name).summary({ at_version: version });
  }
  /** One page of the changes that made the grid's versions. Pass its `next` as `after`. */
  history(name, query = {}) {
    return this.grid(name).history(query);
  }
  /** One page. Pass its `next` as `after` for the next. */
  list(options = {}) {
    return this.#send(get("v1/grids", options));
  }
  /** An upload that makes the same grid again. */
  export(name) {
    return this.grid(name).export();
  }
  /** The same, as the grid was at a version. */
  exportAt(name, version) {
    return this.grid(name).export({ at_version: version });
  }
  /** The grid as a map file, in any `format` of an export. */
  download(name, query = {}) {
    return this.#bytes(`${gridPath(name)}/export`, query);
  }
  /** A PNG of the grid, with a route if the query asks for one. */
  image(name, query) {
    return this.#bytes(`${gridPath(name)}/image.png`, query);
  }
  delete(name) {
    return this.deleteIf(name, {});
  }
  /** Fails with `version_mismatch` if the grid has another version or id. */
  deleteIf(name, conditions) {
    const path = gridPath(name) + queryString(conditions);
    return this.#send({ method: "DELETE", path, writes: true });
  }
  health() {
    return this.#send(get("healthz"));
  }
  /** Fails with `overloaded` once the server is stopping. */
  ready() {
    return this.#send(get("readyz"));
  }
  /** In Prometheus's text format. */
  async metrics() {
    return new TextDecoder().decode(await this.#bytes("metrics"));
  }
  /** The server's description of its API. */
  openApi() {
    return this.#send(get("openapi.json"));
  }
  /** Opens a WebSocket that reconnects until it is closed. */
  stream({ route, onConnection } = {}) {
    const url = `${this.#settings.url.replace(/^http/, "ws")}v1/stream${queryString({ route })}`;
    return new Stream({ ...this.#settings, url }, onConnection);
  }
  #bytes(path, query = {}) {
    return this.#send({ ...get(path, query), raw: true });
  }
  #send(call) {
    return send(this.#settings, call);
  }
};
export {
  Gridpath,
  GridpathError
};
