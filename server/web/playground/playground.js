// The page's state: which grid is open, where the markers are, and what the mode shows of it.
/** @import { NearestAnswer, Point } from "gridpath-client" */
/** @import { Board } from "./board.js" */
import { request } from "./api.js";
import { describeTerrain } from "./cells.js";
import { DEFENCE_HINT, Defence } from "./defence.js";
import { byId, chosen, inputById } from "./dom.js";
import { hideNotice, showGrid, showMode, showNotice, showResults, wordsOf } from "./panel.js";
import { QUERY_MODES } from "./queries.js";
import { Session } from "./session.js";

/**
 * Wraps `task` so that calls made while it runs come to one more run. A drag thus has one request
 * in flight, and ends on the newest answer.
 * @param {() => Promise<void>} task
 */
function coalesced(task) {
  let [running, wanted] = [false, false];
  const run = async () => {
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(showNotice);
    }
    running = false;
  };
  return () => {
    wanted = true;
    if (!running) void run();
  };
}

/**
 * Open cells near the given ones, joined by a route.
 * @param {Session} session
 * @param {{ start: Point, goal: Point }} wanted
 */
async function placeMarkers(session, wanted) {
  /** @param {object} body @returns {Promise<NearestAnswer>} */
  const nearest = (body) => request(session.query("nearest", body));
  const { width, height } = session.cells;
  // The middle of a map is likelier than a corner to be part of its main area.
  const { point: middle } = await nearest({ point: [width >> 1, height >> 1] });
  if (!middle) return wanted;
  const near = async (/** @type {Point} */ point) =>
    (await nearest({ point, connected_to: middle })).point ?? point;
  return { start: await near(wanted.start), goal: await near(wanted.goal) };
}

/** @param {{ width: number, height: number }} size @returns {{ start: Point, goal: Point }} */
const corners = ({ width, height }) => ({ start: [0, 0], goal: [width - 1, height - 1] });

export class Playground {
  /** @type {Session | undefined} */
  session;
  /** @type {Defence | undefined} */
  #defence;
  /** @type {Point[]} */
  #unsentPaint = [];
  #opened = 0;

  /** Shows the chosen mode for the present grid, markers and options. */
  update = coalesced(() => this.#update());
  #sendPaint = coalesced(async () => {
    const tool = chosen("tool");
    const points = this.#unsentPaint.splice(0);
    if (tool !== "cost") return this.session?.edit(points, tool);
    const cost = inputById("brush-cost").valueAsNumber;
    if (Number.isNaN(cost)) throw new Error("Give the brush a cost first.");
    await this.session?.paintCost(points, cost);
  });

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {string} name @param {{ start: Point, goal: Point }} [wanted] */
  async open(name, wanted) {
    const turn = ++this.#opened;
    const session = await Session.open(name);
    const markers = await placeMarkers(session, wanted ?? corners(session.cells));
    if (turn !== this.#opened) return;
    hideNotice();
    this.#stopDefence();
    this.#unsentPaint = [];
    this.session = session;
    this.board.markers = markers;
    this.board.showPanes([{ layers: [] }]);
    this.point(undefined);
    session.onChange = (painted) => {
      if (session === this.session) this.showGrid(painted);
    };
    this.showGrid();
    this.board.fit();
  }

  /** @param {Point[]} [painted] The only cells that changed. */
  showGrid(painted) {
    if (!this.session) return;
    const { cells, summary } = this.session;
    if (!Object.values(this.board.markers).every((marker) => cells.contains(marker))) {
      this.board.markers = corners(cells);
    }
    if (this.board.cursor && !cells.contains(this.board.cursor)) this.point(undefined);
    history.replaceState(null, "", `#${summary.name}`);
    showGrid(this.session);
    this.board.showCells(cells, painted);
    // A game hears of edits from the stream, unless they have gone to a new fork.
    if (this.#defence?.gridName !== summary.name) this.update();
  }

  isPainting() {
    return chosen("mode") !== "defence" && chosen("tool") !== "pan";
  }

  /** @param {Point[]} cells */
  paint(cells) {
    if (cells.length === 0) return;
    this.#unsentPaint.push(...cells);
    this.#sendPaint();
  }

  /** @param {Point} cell */
  press(cell) {
    void this.#defence?.toggleTower(cell);
  }

  /** @param {"start" | "goal"} marker @param {Point} cell */
  moveMarker(marker, cell) {
    this.board.markers[marker] = cell;
    this.point(cell);
    this.update();
  }

  /** @param {Point | undefined} cell */
  point(cell) {
    const terrain = cell && this.session?.cells.terrainAt(cell);
    byId("cursor").textContent = terrain ? `${cell.join(", ")} · ${describeTerrain(terrain)}` : "";
    this.board.cursor = cell;
    this.board.redraw();
  }

  #stopDefence() {
    this.#defence?.stop();
    this.#defence = undefined;
  }

  async #update() {
    const { session, board } = this;
    const mode = chosen("mode");
    const isCurrent = () => session === this.session && mode === chosen("mode");
    showMode(mode, mode === "defence" ? DEFENCE_HINT : QUERY_MODES[mode].hint);
    this.#stopDefence();
    if (!session) return;
    try {
      if (mode === "defence") {
        await session.makeEditable();
        if (isCurrent()) this.#defence = new Defence(session, board);
        return;
      }
      const { panes, results } = await QUERY_MODES[mode].query(session, { ...board.markers });
      if (!isCurrent()) return;
      board.showPanes(panes);
      showResults(results);
    } catch (error) {
      board.showPanes([{ layers: [] }]);
      showResults({ rows: [], notes: [wordsOf(error)] });
    }
  }
}
