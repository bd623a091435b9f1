// The grid on show: opening it, following others' edits, and forking it before the first of ours.
/** @import { EditRequest, Point, Summary, UploadAnswer } from "gridpath-client" */
/** @import { Call } from "./api.js" */
/** @import { Export } from "./cells.js" */
import { gridPath, hasCode, request } from "./api.js";
import { Cells } from "./cells.js";
import { CannotShow, undrawable } from "./worlds.js";

/** Samples and forks clear themselves away once the tab stops using them. */
const SCRATCH_TTL_S = 3600;
const OWNED_KEY = "gridpath-owned:";

/** @param {string} stem */
const uniqueName = (stem) => `${stem.slice(0, 100)}-${Math.random().toString(36).slice(2, 7)}`;

/**
 * Makes a grid, and never replaces one.
 * @param {string} name
 * @param {object} body
 * @returns {Promise<UploadAnswer>}
 */
function create(name, body, query = "") {
  const headers = { "If-None-Match": "*" };
  return request({ method: "PUT", path: `${gridPath(name)}?${query}`, body, headers });
}

/**
 * Makes a short-lived grid that belongs to this tab.
 * @param {string} stem
 * @param {object} body
 */
export async function createScratch(stem, body) {
  const summary = await create(uniqueName(stem), { ...body, ttl_s: SCRATCH_TTL_S });
  sessionStorage.setItem(OWNED_KEY + summary.name, summary.id);
  return summary;
}

/**
 * Uploads a file under its own name, or one like it if that is taken.
 * @param {File} file
 * @param {string} options
 */
export async function createFromFile(file, options) {
  const stem = file.name
    .replace(/\.[^.]*$/, "")
    .replace(/[^\w.-]+/g, "-")
    .replace(/^\.+/, "");
  const name = stem.slice(0, 128) || "map";
  const query = new URLSearchParams(options).toString();
  try {
    return await create(name, file, query);
  } catch (error) {
    if (!hasCode(error, "version_mismatch")) throw error;
    return create(uniqueName(name), file, query);
  }
}

/** @param {string} name @returns {Promise<Summary>} */
const readSummary = (name) => request({ method: "GET", path: gridPath(name) });

/** @param {Summary} summary */
async function readCells(summary) {
  if (undrawable(summary).length > 0) throw new CannotShow(summary);
  /** @type {Export} */
  const exported = await request({ method: "GET", path: `${gridPath(summary.name)}/export` });
  return new Cells(summary, exported);
}

export class Session {
  /** The user's deliberate choice to edit a grid that others may be using. */
  editInPlace = false;
  /**
   * Called when the summary has changed, with the cells that changed if only those did.
   * @type {(painted?: Point[]) => void}
   */
  onChange = () => {};
  /** @type {Promise<unknown>} */
  #lastTurn = Promise.resolve();

  /** @param {Summary} summary @param {Cells} cells */
  constructor(summary, cells) {
    this.summary = summary;
    this.cells = cells;
  }

  /** @param {string} name */
  static async open(name) {
    const summary = await readSummary(name);
    return new Session(summary, await readCells(summary));
  }

  get owned() {
    return sessionStorage.getItem(OWNED_KEY + this.summary.name) === this.summary.id;
  }

  /** @param {string} operation @param {object} body @returns {Call} */
  query(operation, body) {
    return { method: "POST", path: `${gridPath(this.summary.name)}/${operation}`, body };
  }

  /**
   * @param {Point[]} points
   * @param {string | number} to
   * @param {Partial<EditRequest>} conditions
   * @returns {Call}
   */
  editCall(points, to, conditions = {}) {
    const body = { edits: points.map((at) => ({ at, to })), ...conditions };
    return { method: "PATCH", path: gridPath(this.summary.name), body };
  }

  /**
   * @param {Point[]} points
   * @param {string | number} to
   * @param {Partial<EditRequest>} [conditions]
   */
  edit(points, to, conditions) {
    return this.#inTurn(async () => {
      await this.#forkIfShared();
      /** @type {Summary} */
      const summary = await request(this.editCall(points, to, conditions));
      if (summary.id !== this.summary.id || summary.version !== this.summary.version + 1)
        return this.#reload(summary);
      this.summary = summary;
      for (const point of points) this.cells.set(point, to, summary.legend);
      this.onChange(points);
    });
  }

  /**
   * A number names a terrain if the legend has it, and "1" may well be a wall. Such a cost gets a
   * terrain of its own.
   * @param {Point[]} points
   * @param {number} cost
   */
  paintCost(points, cost) {
    if ((this.summary.legend[cost] ?? cost) === cost) return this.edit(points, cost);
    const terrain = `cost-${cost}`;
    return this.edit(points, terrain, { legend: { [terrain]: cost } });
  }

  /** Forks now, for a caller that needs the name that edits will go to. */
  makeEditable() {
    return this.#inTurn(() => this.#forkIfShared());
  }

  /** Catches up with other clients' edits, and with the index. */
  refresh() {
    return this.#inTurn(async () => {
      const [before, now] = [this.summary, await readSummary(this.summary.name)];
      if (now.id !== before.id || now.version !== before.version) return this.#reload(now);
      this.summary = now;
      if (now.index !== before.index) this.onChange([]);
    });
  }

  async #forkIfShared() {
    if (this.owned || this.editInPlace) return;
    const { name } = this.summary;
    await this.#reload(await createScratch(`${name}-fork`, { from: name }));
  }

  /** @param {Summary} summary */
  async #reload(summary) {
    this.cells = await readCells(summary);
    this.summary = summary;
    this.onChange();
  }

  /**
   * Runs steps one at a time, so that the copy of the cells follows the server's order.
   * @param {() => Promise<void>} step
   */
  #inTurn(step) {
    const turn = this.#lastTurn.then(step);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }
}
