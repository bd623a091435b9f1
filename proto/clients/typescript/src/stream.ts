// The stream: calls, watches and follows that outlive any one connection.
import {
  Connection,
  type Request,
  type Settle,
  type WatchEvent,
  socketClass,
} from "./connection.js";
import { GridpathError, backoffMs, mayRetry } from "./error.js";
import { type Follow, type FollowHandlers, Follows } from "./follows.js";
import { Grid } from "./grid.js";
import type { Settings } from "./http.js";
import type {
  FloorPoint,
  FollowRequest,
  GridList,
  ListOptions,
  OfAnySize,
  PathAnswer,
  Point,
  Target,
} from "./types.js";

export interface WatchHandlers<P = Point> {
  /** The route as it now is: at first, and after each move, reconnection or edit that changes it. */
  onRoute(route: PathAnswer<P>): void;
  /** The watch is over, and not by `stop` or `close`: its grid has gone, or its query is bad. */
  onEnd(error: GridpathError): void;
}

/** Where the unit is now to go and, if it has moved, where it is. */
export type Chase<P = Point> = { start?: P } & ({ goal: P } | { target: Target<P> });

export interface Watch<P = Point> {
  /** Tells where the unit now is, or what it is to chase. New routes follow from that. */
  move(to: P | Chase<P>): void;
  stop(): void;
}

interface Watched<P> {
  grid: string;
  query: object;
  handlers: WatchHandlers<P>;
  failures: number;
  /** Its id on the present connection, if that knows it. */
  id?: number;
}

interface Pending {
  request: Request;
  tries: number;
  sent: boolean;
  finish(outcome: unknown): void;
}

/** The body of a move. A point is a start. */
function moveOf(to: unknown): object {
  const isChase = typeof to === "object" && to !== null && ("goal" in to || "target" in to);
  return isChase ? to : { start: to };
}

/** A watch's query as the server holds it after a move. */
function queryAfter(query: object, { start, goal, target }: Record<string, unknown>): object {
  return {
    ...query,
    ...(start ? { start } : {}),
    ...(goal || target ? { goal, goals: undefined, target } : {}),
    ...(target ? { range: undefined } : {}),
  };
}

export class Stream<P = Point> {
  readonly #settings: Settings;
  readonly #onConnection?: (open: boolean) => void;
  readonly #calls = new Set<Pending>();
  readonly #watches = new Set<Watched<P>>();
  readonly #watchById = new Map<number, Watched<P>>();
  readonly #follows = new Follows<P>();
  #connection?: Connection;
  #failedConnections = 0;
  #reconnection?: ReturnType<typeof setTimeout>;
  #ended?: GridpathError;

  constructor(settings: Settings, onConnection?: (open: boolean) => void) {
    this.#settings = settings;
    this.#onConnection = onConnection;
    void socketClass().then((Socket) => this.#connect(Socket));
  }

  /** This same stream, typed for grids that have floors: its points are `[x, y, floor]`. */
  withFloors(): Stream<FloorPoint> {
    return this as unknown as Stream<FloorPoint>;
  }

  /** Queries and edits on a grid. While the stream is down they wait, up to the timeout. */
  grid(name: string): Grid<P> {
    return new Grid(name, (op, body) => this.#call({ op, grid: name, body }));
  }

  /** One page of grids. Pass its `next` as `after` for the next. */
  list(options: ListOptions = {}): Promise<GridList<P>> {
    return this.#call({ op: "grids", body: options });
  }

  /** Follows a route through edits and reconnections. */
  watch(grid: string, query: OfAnySize<"WatchQuery", P>, handlers: WatchHandlers<P>): Watch<P> {
    if (this.#ended) throw this.#ended;
    const watched: Watched<P> = { grid, query, handlers, failures: 0 };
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
      },
    };
  }

  /** Hears of every version later than `after`, by default the current one, through reconnections. */
  follow(grid: string, request: FollowRequest, handlers: FollowHandlers<P>): Follow {
    if (this.#ended) throw this.#ended;
    return this.#follows.add(grid, request, handlers);
  }

  /** Calls that are still waiting fail with `closed`. */
  close(): void {
    this.#watches.clear();
    this.#follows.endAll();
    this.#end(new GridpathError("closed", "the stream was closed"));
  }

  #end(error: GridpathError): void {
    this.#ended ??= error;
    clearTimeout(this.#reconnection);
    for (const call of this.#calls) call.finish(error);
    for (const watched of this.#watches) this.#endWatch(watched, error);
    this.#follows.endAll(error);
    this.#connection?.close();
  }

  #connect(Socket: typeof WebSocket): void {
    if (this.#ended) return;
    this.#connection = new Connection(Socket, this.#settings, {
      opened: () => {
        this.#failedConnections = 0;
        // First, so that one with no `after` hears of the edits that were waiting.
        this.#follows.use(this.#connection);
        for (const call of this.#calls) this.#transmit(call);
        for (const watched of this.#watches) this.#register(watched);
        this.#onConnection?.(true);
      },
      event: (event) => ("follow" in event ? this.#follows.dispatch(event) : this.#dispatch(event)),
      closed: (refusal) => {
        for (const watched of this.#watches) watched.id = undefined;
        this.#watchById.clear();
        this.#follows.use(undefined);
        if (refusal) this.#end(refusal);
        if (this.#ended) return;
        this.#reconnection = setTimeout(
          () => this.#connect(Socket),
          backoffMs(this.#failedConnections++),
        );
        this.#onConnection?.(false);
      },
    });
  }

  #call<Answer>(request: Request): Promise<Answer> {
    if (this.#ended) return Promise.reject(this.#ended);
    const { timeoutMs } = this.#settings;
    return new Promise((resolve, reject) => {
      const finish = (outcome: unknown) => {
        clearTimeout(deadline);
        this.#calls.delete(call);
        if (outcome instanceof GridpathError) reject(outcome);
        else resolve(outcome as Answer);
      };
      const call: Pending = { request, tries: 0, sent: false, finish };
      const deadline = setTimeout(() => {
        const code = call.sent ? "client_timeout" : "unreachable";
        finish(new GridpathError(code, `no answer within ${timeoutMs} ms`));
      }, timeoutMs);
      this.#calls.add(call);
      this.#transmit(call);
    });
  }

  #transmit(call: Pending): void {
    if (call.sent || !this.#calls.has(call) || !this.#connection?.open) return;
    call.sent = true;
    this.#connection.send(call.request, (outcome) => {
      // An edit is never repeated here: later calls have been sent, and must not overtake it.
      const retry =
        outcome instanceof GridpathError && call.request.op !== "edit" && mayRetry(outcome, false);
      if (!retry || call.tries >= this.#settings.retries) return call.finish(outcome);
      call.sent = false;
      setTimeout(() => this.#transmit(call), backoffMs(call.tries++));
    });
  }

  #register(watched: Watched<P>): void {
    if (watched.id !== undefined || !this.#watches.has(watched) || !this.#connection?.open) return;
    const request = { op: "watch", grid: watched.grid, body: watched.query };
    watched.id = this.#connection.send(request, (outcome) => this.#answered(watched, outcome));
    this.#watchById.set(watched.id, watched);
  }

  #unregister(watched: Watched<P>): void {
    this.#tell(watched, "unwatch", {});
    if (watched.id !== undefined) this.#watchById.delete(watched.id);
    watched.id = undefined;
  }

  /** While the stream is down there is nobody to tell: the renewal carries the news. */
  #tell(watched: Watched<P>, op: string, body: object, settle?: Settle): void {
    if (watched.id === undefined || !this.#connection?.open) return;
    this.#connection.send({ op, grid: watched.grid, body: { watch: watched.id, ...body } }, settle);
  }

  #dispatch(event: WatchEvent): void {
    const watched = this.#watchById.get(event.watch);
    if (watched && event.event === "route") this.#answered(watched, event.result);
    if (watched && event.event === "watch_ended") {
      this.#answered(watched, new GridpathError(event.reason, `the watch ended: ${event.reason}`));
    }
  }

  /** Passes a route on. After an error the watch is renewed if that may help, and ends if not. */
  #answered(watched: Watched<P>, outcome: unknown): void {
    if (!this.#watches.has(watched) || watched.id === undefined) return;
    if (!(outcome instanceof GridpathError)) {
      watched.failures = 0;
      watched.handlers.onRoute(outcome as PathAnswer<P>);
    } else if (outcome.transient) {
      this.#unregister(watched);
      setTimeout(() => this.#register(watched), backoffMs(watched.failures++));
    } else {
      this.#endWatch(watched, outcome);
    }
  }

  #endWatch(watched: Watched<P>, error: GridpathError): void {
    this.#watches.delete(watched);
    this.#unregister(watched);
    watched.handlers.onEnd(error);
  }
}
