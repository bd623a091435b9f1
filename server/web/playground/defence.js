// Tower defence: creeps walk from S to G, each with a watch on the stream, while the user builds.
// Towers are cells of the grid, so they outlast the page and every client sees the same ones.
/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Layer } from "./layers.js" */
/** @import { Session } from "./session.js" */
/** @import { Cell, PathAnswer, PathsAnswer, Watch } from "./types.js" */
import { hasCode, request } from "./api.js";
import { TOWER, isTower } from "./cells.js";
import { markerLayer, placeBetween, routeLayer } from "./layers.js";
import { isLive, stream } from "./live.js";
import { notify, withdraw, wordsOf } from "./notices.js";
import { showCurl, showResults } from "./panel.js";
import { diagonalOption } from "./settings.js";
import { sameCell } from "./tiling.js";
import { routeNotes } from "./words.js";

const STEP_MS = 160;
const STEPS_BETWEEN_CREEPS = 6;
const MAX_CREEPS = 12;

/**
 * A creep is on its way from one cell to the next; `ahead` is its route after that.
 * @typedef {{ from: Cell, to: Cell, ahead: Cell[], isCutOff?: boolean, watch?: Watch }} Creep
 */

export class Defence {
  /** @type {Creep[]} */
  #creeps = [];
  /** @type {PathAnswer | undefined} */
  #lane;
  /** @type {Watch | undefined} */
  #laneWatch;
  #counts = { steps: 0, arrived: 0, rerouted: 0, towers: 0 };
  /** Creeps wait while an edit is under way, so that the cells it protects are still theirs. */
  #editsUnderWay = 0;
  #stepBegan = performance.now();
  #timer = setInterval(() => this.#step(), STEP_MS);
  #failure = "";

  /** @param {Session} session @param {Board} board @param {Editor} editor */
  constructor(session, board, editor) {
    this.session = session;
    this.board = board;
    this.editor = editor;
    this.markers = { ...board.markers };
    this.rule = diagonalOption();
    this.playOn(session);
  }

  /**
   * Goes on with the same creeps, as on the fork that the first tower makes.
   * @param {Session} session
   */
  playOn(session) {
    this.session = session;
    const query = { ...this.markers, ...this.rule, shape: "turns" };
    showCurl([session.query("path", query)]);
    this.#laneWatch?.stop();
    this.#laneWatch = this.#watch(query, (lane) => {
      this.#lane = lane;
      this.refresh();
    });
    for (const creep of this.#creeps) this.#watchCreep(creep);
    this.refresh();
  }

  stop() {
    clearInterval(this.#timer);
    this.#laneWatch?.stop();
    for (const creep of this.#creeps) creep.watch?.stop();
  }

  /** After a change to the cells or the connection. */
  refresh() {
    const { cells } = this.session;
    const counts = cells.counts();
    this.#counts.towers = cells.terrains.reduce(
      (sum, terrain, i) => sum + (isTower(terrain) ? counts[i] : 0),
      0,
    );
    // Whatever was known before an outage may be wrong after it.
    if (!isLive()) this.#lane = undefined;
    const lane = this.#lane ? [routeLayer(cells.tiling, this.#lane)] : [];
    this.board.showPanes([{ layers: [...lane, this.#creepsLayer] }]);
    this.#report();
  }

  /**
   * Builds a tower, or sells the one that is there.
   * @param {Cell} cell
   */
  async toggleTower(cell) {
    withdraw("edit");
    this.#editsUnderWay++;
    try {
      const ground = this.session.cells.terrainAt(cell);
      if (isTower(ground)) {
        await this.editor.send({ edits: [{ at: cell, to: ground.symbol.slice(TOWER.length) }] });
      } else if (ground.cost !== Infinity) {
        await this.#build(cell, TOWER + ground.symbol);
      }
    } catch (error) {
      const refusal = "Refused: that tower would seal the lane or trap a creep.";
      notify(
        "edit",
        hasCode(error, "would_block") ? refusal : `The tower was not changed. ${wordsOf(error)}`,
      );
    } finally {
      this.#editsUnderWay--;
    }
  }

  /**
   * Only routes that exist can be sealed: another client may have cut some already.
   * @param {Cell} at
   * @param {string} to
   */
  async #build(at, to) {
    const { start, goal } = this.markers;
    const queries = [start, ...this.#creeps.map((creep) => creep.to)].map((from) => ({
      start: from,
    }));
    /** @type {PathsAnswer} */
    const { results } = await request(
      this.session.query("paths", { queries, goal, shape: "none", ...this.rule }),
    );
    const pairs = queries
      .filter((_, i) => results[i].status === "found")
      .map((query) => ({ from: query.start, to: goal, ...this.rule }));
    const keep_connected = pairs.length > 0 ? pairs : undefined;
    const patch = {
      edits: [{ at, to }],
      legend: { [to]: /** @type {const} */ ("wall") },
      keep_connected,
    };
    await this.editor.send(patch).finally(() => showCurl([this.session.editCall(patch)]));
  }

  /** @param {{ start: Cell, goal: Cell }} query @param {(route: PathAnswer) => void} onRoute */
  #watch(query, onRoute) {
    const onEnd = (/** @type {Error} */ error) => {
      [this.#failure, this.#lane] = [`The game has stopped: ${error.message}.`, undefined];
      this.stop();
      this.refresh();
    };
    return stream().watch(this.session.name, { ...query, improve: true }, { onRoute, onEnd });
  }

  /** @param {Creep} creep */
  #watchCreep(creep) {
    creep.watch?.stop();
    const query = { start: creep.to, goal: this.markers.goal, ...this.rule };
    creep.watch = this.#watch(query, ({ status, waypoints }) => {
      // A route that lacks the creep's cell is from before its last move, whose answer is to come.
      const here = waypoints.findIndex((cell) => sameCell(cell, creep.to));
      const ahead = here < 0 ? [] : waypoints.slice(here + 1);
      if (creep.ahead.length > 0 && String(ahead) !== String(creep.ahead)) this.#counts.rerouted++;
      [creep.ahead, creep.isCutOff] = [ahead, status !== "found"];
    });
  }

  /**
   * Returns whether the creep is still on the map.
   * @param {Creep} creep
   */
  #advance(creep) {
    const { cells } = this.session;
    const hasArrived = sameCell(creep.to, this.markers.goal);
    if (hasArrived || cells.isWall(creep.to)) {
      creep.watch?.stop();
      this.#counts.arrived += Number(hasArrived);
      return false;
    }
    creep.from = creep.to;
    const [next] = creep.ahead;
    if (next && !cells.isWall(next)) {
      [creep.to, ...creep.ahead] = creep.ahead;
      creep.watch?.move(creep.to);
    }
    return true;
  }

  #step() {
    if (this.#editsUnderWay > 0 || !this.#lane || document.hidden) return;
    this.#stepBegan = performance.now();
    this.#creeps = this.#creeps.filter((creep) => this.#advance(creep));
    const due = this.#lane.status === "found" && this.#counts.steps++ % STEPS_BETWEEN_CREEPS === 0;
    if (due && this.#creeps.filter((creep) => !creep.isCutOff).length < MAX_CREEPS) {
      const creep = { from: this.markers.start, to: this.markers.start, ahead: [] };
      this.#creeps.push(creep);
      this.#watchCreep(creep);
    }
    this.#report();
  }

  /** @type {Layer} */
  #creepsLayer = (context, view) => {
    const share = Math.min(1, (performance.now() - this.#stepBegan) / STEP_MS);
    for (const { from, to, isCutOff } of this.#creeps)
      markerLayer(placeBetween(view.tiling, from, to, share), isCutOff ? "quiet" : "creep")(
        context,
        view,
      );
    view.moving = true;
  };

  #report() {
    const cutOff = this.#creeps.filter((creep) => creep.isCutOff).length;
    const asked = { cells: this.session.cells, markers: this.markers };
    const notes = this.#lane
      ? routeNotes(this.#lane, asked)
      : [this.#failure || "Waiting for the server…"];
    if (cutOff > 0) notes.push(`Creeps with no way to the goal: ${cutOff}.`);
    showResults({
      rows: [
        ["Lane cost", this.#lane?.cost?.toFixed(2) ?? "–"],
        ["Towers", String(this.#counts.towers)],
        ["Creeps arrived", String(this.#counts.arrived)],
        ["New routes pushed", String(this.#counts.rerouted)],
      ],
      notes,
    });
  }
}
