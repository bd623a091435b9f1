// One WebSocket to the server: answers matched to their requests, and events to their watches.
/** @import { PathAnswer, Problem } from "gridpath-client" */
import { ApiError, token, urlOf } from "./api.js";

/** @typedef {{ id?: number, watch?: number, event?: string, result: PathAnswer, error?: Problem }} Message */

export class Stream {
  #socket;
  #ready;
  #lastId = 0;
  /** @type {Map<number | undefined, (message: Message) => void>} */
  #answers = new Map();
  /** @type {Map<number | undefined, (route: PathAnswer) => void>} */
  #watches = new Map();

  /** @param {string} grid @param {(error: Error) => void} onError */
  constructor(grid, onError) {
    this.grid = grid;
    this.onError = onError;
    const url = urlOf(`v1/stream?route=${encodeURIComponent(grid)}`);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = (/** @type {MessageEvent<string>} */ event) => {
      const message = /** @type {unknown} */ (JSON.parse(event.data));
      this.#receive(/** @type {Message} */ (message));
    };
    this.#socket.onclose = () => onError(new Error("The stream to the server has closed."));
    this.#ready = new Promise((resolve) => {
      this.#socket.onopen = () => {
        if (token())
          this.#socket.send(JSON.stringify({ id: 0, op: "auth", body: { token: token() } }));
        resolve(undefined);
      };
    });
  }

  /**
   * Calls `onRoute` with the route now, and again whenever an edit changes it.
   * @param {object} query
   * @param {(route: PathAnswer) => void} onRoute
   */
  watch(query, onRoute) {
    const id = this.#send("watch", query);
    this.#watches.set(id, onRoute);
    this.#answers.set(id, (message) => this.#watches.get(id)?.(message.result));
    return id;
  }

  /** @param {number} watch @param {number[]} start */
  move(watch, start) {
    this.#send("move", { watch, start });
  }

  /** @param {number} watch */
  unwatch(watch) {
    if (this.#watches.delete(watch)) this.#send("unwatch", { watch });
  }

  close() {
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  /** @param {string} op @param {object} body */
  #send(op, body) {
    const id = ++this.#lastId;
    void this.#ready.then(() =>
      this.#socket.send(JSON.stringify({ id, op, grid: this.grid, body })),
    );
    return id;
  }

  /** @param {Message} message */
  #receive(message) {
    // A move that was overtaken by the end of its watch is not found, which is no harm.
    if (message.error && message.error.code !== "not_found")
      this.onError(new ApiError(message.error));
    else if (message.event === "route") this.#watches.get(message.watch)?.(message.result);
    else if (message.event === "watch_ended") this.onError(new Error("The grid has gone."));
    else this.#answers.get(message.id)?.(message);
    this.#answers.delete(message.id);
  }
}
