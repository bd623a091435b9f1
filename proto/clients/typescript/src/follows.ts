// A stream's follows. Each goes on from its last version whenever the stream has reconnected.
import type { Connection, FollowEvent } from "./connection.js";
import { GridpathError, backoffMs } from "./error.js";
import type { Change, FollowRequest, Point } from "./types.js";

export interface FollowHandlers<P = Point> {
  /** Each version once, in order and with no gap. If `patch` is null, export that version. */
  onChange(change: Change<P>): void;
  /** It is over, and not by `stop` or `close`: the grid has gone, or the next change has. */
  onEnd(error: GridpathError): void;
}

export interface Follow {
  stop(): void;
}

interface Followed<P> {
  grid: string;
  /** What the next connection is to ask for. */
  request: FollowRequest;
  handlers: FollowHandlers<P>;
  failures: number;
  /** Its id on the present connection, if that knows it. */
  id?: number;
}

export class Follows<P> {
  readonly #all = new Set<Followed<P>>();
  readonly #byId = new Map<number, Followed<P>>();
  #connection?: Connection;

  add(grid: string, request: FollowRequest, handlers: FollowHandlers<P>): Follow {
    const followed: Followed<P> = { grid, request, handlers, failures: 0 };
    this.#all.add(followed);
    this.#register(followed);
    return {
      stop: () => {
        const follow = followed.id;
        if (follow !== undefined) this.#connection?.send({ op: "unfollow", body: { follow } });
        this.#all.delete(followed);
        this.#forgetId(followed);
      },
    };
  }

  /** The connection that is open from now on, or none. */
  use(connection?: Connection): void {
    this.#connection = connection;
    this.#byId.clear();
    for (const followed of this.#all) {
      followed.id = undefined;
      this.#register(followed);
    }
  }

  /** Without an error, nobody is told. */
  endAll(error?: GridpathError): void {
    const all = [...this.#all];
    this.#all.clear();
    this.#byId.clear();
    if (error) for (const followed of all) followed.handlers.onEnd(error);
  }

  dispatch(event: FollowEvent): void {
    const followed = this.#byId.get(event.follow);
    if (!followed) return;
    if (event.event === "follow_ended") {
      return this.#failed(
        followed,
        new GridpathError(event.reason, `the follow ended: ${event.reason}`),
      );
    }
    const { version, time, request_id, patch } = event;
    followed.request = { ...followed.request, after: version };
    followed.handlers.onChange({ version, time, request_id, patch });
  }

  #register(followed: Followed<P>): void {
    if (followed.id !== undefined || !this.#all.has(followed) || !this.#connection) return;
    const request = { op: "follow", grid: followed.grid, body: followed.request };
    const id = this.#connection.send(request, (outcome) => {
      if (this.#byId.get(id) !== followed) return;
      if (outcome instanceof GridpathError) return this.#failed(followed, outcome);
      const { version, grid_id } = outcome as { version: number; grid_id: string };
      // With the id, a grid that was made again under this name cannot pass for the old one.
      followed.request = { after: followed.request.after ?? version, if_id: grid_id };
      followed.failures = 0;
    });
    followed.id = id;
    this.#byId.set(id, followed);
  }

  #forgetId(followed: Followed<P>): void {
    if (followed.id !== undefined) this.#byId.delete(followed.id);
    followed.id = undefined;
  }

  #failed(followed: Followed<P>, error: GridpathError): void {
    this.#forgetId(followed);
    if (error.transient) {
      setTimeout(() => this.#register(followed), backoffMs(followed.failures++));
    } else {
      this.#all.delete(followed);
      followed.handlers.onEnd(error);
    }
  }
}
