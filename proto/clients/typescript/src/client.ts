// The client: grids by name over HTTP, and the way to a stream.
import { type FileContents, callOf, formOf, get, gridPath, isFile, queryString } from "./calls.js";
import { Grid } from "./grid.js";
import { type Call, type Settings, send } from "./http.js";
import { Stream } from "./stream.js";
import type {
  Conditions,
  DownloadQuery,
  FloorPoint,
  GridList,
  Health,
  HistoryPage,
  HistoryQuery,
  ImageQuery,
  ListOptions,
  Point,
  Summary,
  Upload,
  UploadAnswer,
  UploadOptions,
} from "./types.js";

export interface GridpathOptions {
  /** Default `http://127.0.0.1:8080`. */
  url?: string;
  token?: string;
  /** For a whole call, its retries included. Default 15,000, which outlasts the server's limit. */
  timeoutMs?: number;
  /** How often a call is repeated, where that is safe. Default 3. */
  retries?: number;
}

export interface UploadSettings extends Conditions {
  /** With `false` an existing grid stays, and the call fails with `version_mismatch`. */
  replace?: boolean;
  /** What the map refers to, by file name: tilesets, templates, levels or an image. */
  files?: Record<string, FileContents>;
}

export interface StreamOptions {
  /** A proxy picks the replica by this. */
  route?: string;
  /** Told of each connection that opens, and of each that is lost or cannot be made. */
  onConnection?: (open: boolean) => void;
}

export class Gridpath<P = Point> {
  readonly #settings: Settings;

  constructor({
    url = "http://127.0.0.1:8080",
    token,
    timeoutMs = 15_000,
    retries = 3,
  }: GridpathOptions = {}) {
    if (!/^https?:\/\//i.test(url))
      throw new TypeError(`url must begin with http:// or https://, unlike "${url}"`);
    this.#settings = { url: new URL(url).href.replace(/\/?$/, "/"), token, timeoutMs, retries };
  }

  /** This same client, typed for grids that have floors: its points are `[x, y, floor]`. */
  withFloors(): Gridpath<FloorPoint> {
    return this as unknown as Gridpath<FloorPoint>;
  }

  /** Queries and edits on a grid, over HTTP. Sends nothing by itself. */
  grid(name: string): Grid<P> {
    return new Grid(name, (op, fields) => this.#send(callOf(name, op, fields)));
  }

  /** Creates or replaces a grid, from a JSON upload or a map file's contents. */
  upload(
    name: string,
    map: Upload<P> | FileContents,
    { replace = true, files, ...options }: UploadOptions<P> & UploadSettings = {},
  ): Promise<UploadAnswer<P>> {
    const file = isFile(map) ? map : JSON.stringify(map);
    return this.#send({
      method: "PUT",
      path: gridPath(name) + queryString(options),
      writes: true,
      body: files ? formOf(file, files) : file,
      headers: replace ? {} : { "If-None-Match": "*" },
    });
  }

  summary(name: string): Promise<Summary<P>> {
    return this.grid(name).summary();
  }

  /** The summary of a past version. */
  summaryAt(name: string, version: number): Promise<Summary<P>> {
    return this.grid(name).summary({ at_version: version });
  }

  /** One page of the changes that made the grid's versions. Pass its `next` as `after`. */
  history(name: string, query: HistoryQuery = {}): Promise<HistoryPage<P>> {
    return this.grid(name).history(query);
  }

  /** One page. Pass its `next` as `after` for the next. */
  list(options: ListOptions = {}): Promise<GridList<P>> {
    return this.#send(get("v1/grids", options));
  }

  /** An upload that makes the same grid again. */
  export(name: string): Promise<Upload<P>> {
    return this.grid(name).export();
  }

  /** The same, as the grid was at a version. */
  exportAt(name: string, version: number): Promise<Upload<P>> {
    return this.grid(name).export({ at_version: version });
  }

  /** The grid as a map file, in any `format` of an export. */
  download(name: string, query: DownloadQuery = {}): Promise<Uint8Array> {
    return this.#bytes(`${gridPath(name)}/export`, query);
  }

  /** A PNG of the grid, with a route if the query asks for one. */
  image(name: string, query?: ImageQuery<P>): Promise<Uint8Array> {
    return this.#bytes(`${gridPath(name)}/image.png`, query);
  }

  delete(name: string): Promise<void> {
    return this.deleteIf(name, {});
  }

  /** Fails with `version_mismatch` if the grid has another version or id. */
  deleteIf(name: string, conditions: Conditions): Promise<void> {
    const path = gridPath(name) + queryString(conditions);
    return this.#send({ method: "DELETE", path, writes: true });
  }

  health(): Promise<Health> {
    return this.#send(get("healthz"));
  }

  /** Fails with `overloaded` once the server is stopping. */
  ready(): Promise<Health> {
    return this.#send(get("readyz"));
  }

  /** In Prometheus's text format. */
  async metrics(): Promise<string> {
    return new TextDecoder().decode(await this.#bytes("metrics"));
  }

  /** The server's description of its API. */
  openApi(): Promise<Record<string, unknown>> {
    return this.#send(get("openapi.json"));
  }

  /** Opens a WebSocket that reconnects until it is closed. */
  stream({ route, onConnection }: StreamOptions = {}): Stream<P> {
    const url = `${this.#settings.url.replace(/^http/, "ws")}v1/stream${queryString({ route })}`;
    return new Stream({ ...this.#settings, url }, onConnection);
  }

  #bytes(path: string, query: object = {}): Promise<Uint8Array> {
    return this.#send({ ...get(path, query), raw: true });
  }

  #send<Answer>(call: Call): Promise<Answer> {
    return send(this.#settings, call);
  }
}
