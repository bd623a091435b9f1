// One WebSocket from opening to closing: it matches answers to requests, and notices silence.
import { GridpathError } from "./error.js";
import type { Settings } from "./http.js";
import type { Change, PathAnswer, Problem } from "./types.js";

export interface Request {
  op: string;
  grid?: string;
  body: object;
}

export type WatchEvent =
  | { event: "route"; watch: number; result: PathAnswer }
  | { event: "watch_ended"; watch: number; reason: string };

export type FollowEvent =
  | ({ event: "changed"; follow: number } & Change)
  | { event: "follow_ended"; follow: number; reason: string };

type Message =
  WatchEvent | FollowEvent | { event?: undefined; id: number; result?: unknown; error?: Problem };

/** Gets the answer or a GridpathError. It is called at once, so answers and events keep their order. */
export type Settle = (outcome: unknown) => void;

interface Listener {
  opened(): void;
  event(event: WatchEvent | FollowEvent): void;
  /** `refusal` is set if the server refused the token, which no new connection would mend. */
  closed(refusal?: GridpathError): void;
}

const MESSAGE_TOO_BIG = 1009;

/** Node 20 has no WebSocket of its own. */
export async function socketClass(): Promise<typeof WebSocket> {
  return "WebSocket" in globalThis
    ? WebSocket
    : ((await import("ws")).WebSocket as unknown as typeof WebSocket);
}

export class Connection {
  readonly #socket: WebSocket;
  readonly #listener: Listener;
  readonly #waiting = new Map<number, { request: Request; settle?: Settle }>();
  readonly #auth: Request;
  readonly #heartbeat: ReturnType<typeof setInterval>;
  #silentBeats = 0;
  #lastId = 0;
  #state: "opening" | "open" | "closed" = "opening";

  constructor(Socket: typeof WebSocket, settings: Settings, listener: Listener) {
    this.#listener = listener;
    this.#auth = { op: "auth", body: { token: settings.token ?? "" } };
    this.#socket = new Socket(settings.url);
    this.#socket.onopen = () => this.send(this.#auth, (outcome) => this.#authenticated(outcome));
    this.#socket.onmessage = ({ data }: MessageEvent<string>) =>
      this.#receive(JSON.parse(data) as Message);
    this.#socket.onerror = () => this.close();
    this.#socket.onclose = ({ code, reason }) => {
      if (code === MESSAGE_TOO_BIG) this.#refuseLargest(reason);
      this.close();
    };
    this.#heartbeat = setInterval(() => this.#beat(), settings.timeoutMs);
  }

  get open(): boolean {
    return this.#state === "open";
  }

  /** Returns the request's id, by which the server names a watch or a follow. */
  send(request: Request, settle?: Settle): number {
    const id = ++this.#lastId;
    this.#waiting.set(id, { request, settle });
    this.#socket.send(JSON.stringify({ id, ...request }));
    return id;
  }

  close(refusal?: GridpathError): void {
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

  #authenticated(outcome: unknown): void {
    if (outcome instanceof GridpathError) {
      this.close(outcome.transient ? undefined : outcome);
    } else {
      this.#state = "open";
      this.#listener.opened();
    }
  }

  #receive(message: Message): void {
    this.#silentBeats = 0;
    if (message.event !== undefined) return this.#listener.event(message);
    this.#settle(message.id, message.error ? GridpathError.from(message.error) : message.result);
  }

  #settle(id: number, outcome: unknown): void {
    const settle = this.#waiting.get(id)?.settle;
    this.#waiting.delete(id);
    settle?.(outcome);
  }

  /** If any request was over the limit, the largest was. Repeated, it would close every stream. */
  #refuseLargest(reason: string): void {
    const encoder = new TextEncoder();
    let largest = { id: 0, bytes: 0 };
    for (const [id, { request }] of this.#waiting) {
      const bytes = encoder.encode(JSON.stringify(request)).length;
      if (bytes > largest.bytes) largest = { id, bytes };
    }
    this.#settle(largest.id, new GridpathError("too_large", reason));
  }

  /** A dead peer sends no close, and a browser cannot ping, so a quiet stream repeats `auth`. */
  #beat(): void {
    this.#silentBeats++;
    if (!this.open || this.#silentBeats > 2) this.close();
    else if (this.#silentBeats === 2) this.send(this.#auth);
  }
}
