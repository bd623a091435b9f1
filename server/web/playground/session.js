// One grid on show: a copy of its cells that follows every edit, and any past version of them.
/** @import { Call } from "./api.js" */
/** @import { Change, Export, HistoryPage, Patch, Summary } from "./types.js" */
import { backOff, gridPath, hasCode, isPassing, request } from "./api.js";
import { Cells } from "./cells.js";
import { stream } from "./live.js";

/** A follow is not a use, so this keeps an open grid from expiring, even in a hidden tab. */
const KEEP_ALIVE_MS = 5 * 60_000;
/** A grid that has gone cannot be followed, so the page asks this often whether it is back. */
const LOOK_AGAIN_MS = 3000;

/** @template T @param {string} path @param {string} [doing] @returns {Promise<T>} */
const get = (path, doing) => request({ method: "GET", path, doing });

/** @template T @param {string} path @returns {Promise<T | undefined>} */
const tryToGet = (path) => /** @type {Promise<T>} */ (get(path)).catch(() => undefined);

/** @param {string} name @param {number} version */
export async function readCells(name, version) {
  /** @type {Export} */
  const exported = await get(`${gridPath(name)}/export?at_version=${version}`, "Loading");
  return new Cells(exported);
}

/** @param {string} name @returns {Promise<{ summary: Summary, cells: Cells }>} */
async function readGrid(name, failures = 0) {
  /** @type {Summary} */
  const summary = await get(gridPath(name), "Loading");
  try {
    return { summary, cells: await readCells(name, summary.version) };
  } catch (error) {
    // A grid that keeps no history was edited in between.
    if (!hasCode(error, "version_gone")) throw error;
    if (failures > 3) await backOff(0);
    return readGrid(name, failures + 1);
  }
}

export class Session {
  /** The user's deliberate choice to edit a grid that others may be using. */
  editInPlace = false;
  /** Why the grid cannot be read any more, if it cannot. @type {unknown} */
  failure;
  /**
   * Called when anything has changed, with the indices of the cells if only those have.
   * @type {(set?: number[]) => void}
   */
  onChange = () => {};
  /** @type {{ stop(): void } | undefined} */
  #follow;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #keepAlive;
  /** @type {Promise<void> | undefined} */
  #reloading;

  /** @param {{ summary: Summary, cells: Cells }} grid */
  constructor({ summary, cells }) {
    this.summary = summary;
    this.cells = cells;
  }

  /** @param {string} name */
  static async read(name) {
    return new Session(await readGrid(name));
  }

  get name() {
    return this.summary.name;
  }

  /** Follows the grid until close(). */
  start() {
    this.#refreshNowAndThen();
    this.#followFromHere();
  }

  close() {
    clearInterval(this.#keepAlive);
    this.#follow?.stop();
    this.#keepAlive = this.#follow = undefined;
    this.onChange = () => {};
  }

  /** @param {string} operation @param {object} body @returns {Call} */
  query(operation, body) {
    const path = `${gridPath(this.name)}/${operation}`;
    return { method: "POST", path, body, doing: "Searching" };
  }

  /** @param {Patch} body @returns {Call} */
  editCall(body) {
    return { method: "PATCH", path: gridPath(this.name), body, doing: "Saving" };
  }

  /**
   * Resolves once the cells show the edit.
   * @param {Patch} body
   */
  async edit(body) {
    /** @type {Summary} */
    const { id, version } = await request(this.editCall({ ...body, if_id: this.summary.id }));
    if (id === this.summary.id && version <= this.summary.version) return;
    // The answer has overtaken the follow, or that is down.
    const path = `${gridPath(this.name)}/history?after=${this.summary.version}`;
    /** @type {HistoryPage | undefined} */
    const page = await tryToGet(path);
    if (id === this.summary.id) page?.changes.forEach((change) => this.#apply(change));
    if (id !== this.summary.id || version > this.summary.version) await this.reload();
  }

  /** Reads what no change tells of, such as a new index, and makes sure that the grid is there. */
  async refresh(wait = "") {
    /** @type {Summary | undefined} */
    const now = await tryToGet(gridPath(this.name) + wait);
    if (!now || !this.#keepAlive) return;
    if (this.failure || now.id !== this.summary.id) return this.reload();
    if (now.version !== this.summary.version) return;
    const isIndexed = now.index === "ready" && this.summary.index !== "ready";
    this.summary = now;
    if (isIndexed) this.onChange([]);
  }

  #refreshNowAndThen() {
    const pause = hasCode(this.failure, "grid_not_found") ? LOOK_AGAIN_MS : KEEP_ALIVE_MS;
    clearInterval(this.#keepAlive);
    this.#keepAlive = setInterval(() => void this.refresh(), pause);
  }

  #followFromHere() {
    if (!this.#keepAlive) return;
    const { name, id, version, index } = this.summary;
    this.#follow?.stop();
    this.#follow = stream().follow(
      name,
      { after: version, if_id: id },
      {
        onChange: (change) => this.#apply(change),
        // A new token brings a new session.
        onEnd: (error) => void (error.code === "unauthorized" ? this.refresh() : this.reload()),
      },
    );
    if (index === "building") void this.refresh("?wait=index");
  }

  /** @param {Change} change */
  #apply({ version, patch }) {
    if (version <= this.summary.version || this.#reloading) return;
    if (!patch || version !== this.summary.version + 1) return void this.reload();
    const { ttl_s = this.summary.ttl_s } = patch;
    const { history = Infinity, oldest_version = 1 } = this.summary;
    const oldest = Math.max(oldest_version, version - history);
    this.summary = {
      ...this.summary,
      version,
      oldest_version: oldest,
      ttl_s: ttl_s || undefined,
      index: /** @type {const} */ ("none"),
    };
    this.onChange(this.cells.apply(/** @type {Patch} */ (patch)));
  }

  /** Reads the grid again, and follows it from there. */
  reload() {
    this.#reloading ??= this.#readAgain();
    return this.#reloading;
  }

  async #readAgain() {
    this.#follow?.stop();
    this.#follow = undefined;
    for (let failures = 0; ; failures++) {
      try {
        ({ summary: this.summary, cells: this.cells } = await readGrid(this.name));
        this.failure = undefined;
      } catch (error) {
        this.failure = error;
      }
      if (!isPassing(this.failure) || !this.#keepAlive) break;
      await backOff(failures);
    }
    this.#reloading = undefined;
    if (this.#keepAlive) this.#refreshNowAndThen();
    if (!this.failure) this.#followFromHere();
    this.onChange();
  }
}
