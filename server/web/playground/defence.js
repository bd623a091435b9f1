// Tower defence: creeps walk from S to G, each with a watch on the stream, while the user builds.
/** @import { PathAnswer, Point } from "gridpath-client" */
/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */
import { hasCode } from "./api.js";
import { samePoint } from "./cells.js";
import { markerLayer, routeLayer, squaresLayer } from "./layers.js";
import { hideNotice, showCurl, showNotice, showResults } from "./panel.js";
import { diagonalOption, routeNotes } from "./queries.js";
import { Stream } from "./stream.js";

export const DEFENCE_HINT =
  "Click to build a tower, and again to sell it. Creeps re-route as it goes up, and a tower that would seal the lane is refused.";

const STEP_MS = 160;
const STEPS_BETWEEN_CREEPS = 6;
const MAX_CREEPS = 12;

/**
 * A creep is on its way from one cell to the next; `ahead` is its route after that.
 * @typedef {{ from: Point, to: Point, ahead: Point[], watch: number }} Creep
 */

/**
 * The towers on each grid, and what they stand on, kept from one game to the next.
 * @type {WeakMap<Session, Map<string, { at: Point, ground: string }>>}
 */
const towersOn = new WeakMap();

export class Defence {
  /** @type {Creep[]} */
  #creeps = [];
  /** @type {PathAnswer | undefined} */
  #lane;
  #counts = { steps: 0, arrived: 0, rerouted: 0 };
  /** Creeps wait while an edit is under way, so that the cells it protects are still theirs. */
  #editsUnderWay = 0;
  #stepBegan = performance.now();
  #frame;
  #stream;
  #towers;

  /** @param {Session} session An editable one. @param {Board} board */
  constructor(session, board) {
    this.session = session;
    this.board = board;
    this.markers = { ...board.markers };
    this.gridName = session.summary.name;
    this.#towers =
      towersOn.get(session) ??
      /** @type {Map<string, { at: Point, ground: string }>} */ (new Map());
    towersOn.set(session, this.#towers);
    this.#stream = new Stream(this.gridName, (error) => {
      this.stop();
      showNotice(`${error.message} Move S or G to start again.`);
    });
    const query = { ...this.markers, ...diagonalOption(), shape: "turns" };
    showCurl([session.query("path", query)]);
    this.#stream.watch({ ...query, improve: true }, (lane) => {
      this.#lane = lane;
      this.#report();
    });
    this.#frame = requestAnimationFrame(() => this.#animate());
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#stream.close();
  }

  /**
   * Builds a tower, or sells the one that is there.
   * @param {Point} cell
   */
  async toggleTower(cell) {
    hideNotice();
    this.#editsUnderWay++;
    try {
      const tower = this.#towers.get(String(cell));
      if (tower) {
        await this.session.edit([cell], tower.ground);
        this.#towers.delete(String(cell));
      } else if (!this.session.cells.isWall(cell)) {
        await this.#build(cell);
      }
    } catch (error) {
      const refusal = "Refused: that tower would seal the lane or trap a creep.";
      showNotice(hasCode(error, "would_block") ? refusal : error);
    } finally {
      this.#editsUnderWay--;
      this.#report();
    }
  }

  /** @param {Point} cell */
  async #build(cell) {
    const origins = [this.markers.start, ...this.#creeps.map(({ to }) => to)];
    const conditions = {
      keep_connected: origins.map((from) => ({ from, to: this.markers.goal, ...diagonalOption() })),
    };
    const ground = this.session.cells.terrainAt(cell).symbol;
    showCurl([this.session.editCall([cell], "wall", conditions)]);
    await this.session.edit([cell], "wall", conditions);
    this.#towers.set(String(cell), { at: cell, ground });
  }

  /** @param {Creep} creep */
  #watch(creep) {
    let first = true;
    const query = { start: creep.to, goal: this.markers.goal, improve: true, ...diagonalOption() };
    creep.ahead = [];
    creep.watch = this.#stream.watch(query, ({ waypoints }) => {
      if (!first) this.#counts.rerouted++;
      first = false;
      const here = waypoints.findIndex((point) => samePoint(point, creep.to));
      creep.ahead = waypoints.slice(here + 1);
      if (here < 0 && waypoints.length > 0) {
        // The creep stepped off this route while it was on its way here.
        this.#stream.unwatch(creep.watch);
        this.#watch(creep);
      }
    });
  }

  /**
   * Returns whether the creep is still on the map.
   * @param {Creep} creep
   */
  #advance(creep) {
    creep.from = creep.to;
    if (samePoint(creep.to, this.markers.goal)) {
      this.#stream.unwatch(creep.watch);
      this.#counts.arrived++;
      return false;
    }
    if (creep.ahead.length > 0 && !this.session.cells.isWall(creep.ahead[0])) {
      [creep.to, ...creep.ahead] = creep.ahead;
      this.#stream.move(creep.watch, creep.to);
    }
    return true;
  }

  #step() {
    this.#creeps = this.#creeps.filter((creep) => this.#advance(creep));
    const due = this.#lane?.status === "found" && this.#counts.steps++ % STEPS_BETWEEN_CREEPS === 0;
    if (due && this.#creeps.length < MAX_CREEPS) {
      const creep = { from: this.markers.start, to: this.markers.start, ahead: [], watch: 0 };
      this.#creeps.push(creep);
      this.#watch(creep);
    }
    this.#report();
  }

  #animate() {
    this.#frame = requestAnimationFrame(() => this.#animate());
    const now = performance.now();
    if (now - this.#stepBegan >= STEP_MS && this.#editsUnderWay === 0) {
      this.#stepBegan = now;
      this.#step();
    }
    const share = Math.min(1, (now - this.#stepBegan) / STEP_MS);
    const creeps = this.#creeps.map(({ from, to }) =>
      markerLayer(
        [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share],
        "creep",
      ),
    );
    const towers = [...this.#towers.values()]
      .map(({ at }) => at)
      .filter((at) => this.session.cells.isWall(at));
    this.board.showPanes([
      {
        layers: [routeLayer(this.#lane?.waypoints ?? []), squaresLayer(towers, "tower"), ...creeps],
      },
    ]);
  }

  #report() {
    showResults({
      rows: [
        ["Lane cost", this.#lane?.cost?.toFixed(2) ?? "–"],
        ["Towers", String(this.#towers.size)],
        ["Creeps arrived", String(this.#counts.arrived)],
        ["New routes pushed", String(this.#counts.rerouted)],
      ],
      notes: this.#lane ? routeNotes(this.#lane) : [],
    });
  }
}
