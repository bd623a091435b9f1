// The page's state: which grid and version is open, where the markers are, and what the mode shows.
/** @import { Board } from "./board.js" */
/** @import { Cells } from "./cells.js" */
/** @import { Past } from "./past.js" */
/** @import { Cell, Place, Zone } from "./types.js" */
import { allSettings, placesIn, setControls, writeAddress } from "./address.js";
import { Defence } from "./defence.js";
import { chosen } from "./dom.js";
import { Editor } from "./editor.js";
import { connection, isLive } from "./live.js";
import { corners, placeMarkers } from "./markers.js";
import { MODES } from "./modes.js";
import { notify, withdraw, wordsOf } from "./notices.js";
import { overlays } from "./overlays.js";
import { showCursor, showGrid, showMode } from "./panel.js";
import { readPast, stillHas } from "./past.js";
import { Runner } from "./runner.js";
import { Session } from "./session.js";
import { sameCell } from "./tiling.js";
import * as tools from "./tools.js";

export class Playground {
  /** @type {Session | undefined} */
  session;
  /** The past version on show, if any. @type {Past | undefined} */
  past;
  /** Called when the grid on show cannot be read any more. @type {(session: Session) => void} */
  onLoss = () => {};
  /** @type {Zone[]} */
  #zones = [];
  /** @type {Editor | undefined} */
  #editor;
  /** @type {Defence | undefined} */
  #defence;
  /** The first cell of a link or a barrier that is being drawn. @type {Cell | undefined} */
  #firstEnd;
  /** Each counts the times that one was asked for, so that only the latest is shown. */
  #turns = { grid: 0, version: 0 };
  #runner;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.#runner = new Runner(board);
    board.overlays = () =>
      overlays(board.markers, this.#zones, this.#editor?.unsent ?? [], this.#firstEnd);
    connection.addEventListener("change", () => {
      this.#defence?.refresh();
      if (isLive()) void this.session?.refresh();
    });
  }

  /** Of the version on show. */
  get cells() {
    return this.past?.cells ?? this.session?.cells;
  }

  /**
   * Shows a grid as an address describes it.
   * @param {string} name
   * @param {URLSearchParams} settings
   * @param {"push" | "replace"} how
   */
  async open(name, settings, how) {
    const turn = ++this.#turns.grid;
    const same = this.session?.name === name && !this.session.failure ? this.session : undefined;
    const session = same ?? (await Session.read(name));
    const past = await readPast(session, Number(settings.get("version")));
    const { start, goal, zones } = placesIn(settings, (past ?? session).cells.tiling);
    const placed = start && goal ? { start, goal } : await placeMarkers(session);
    if (turn !== this.#turns.grid) return;

    setControls(settings);
    if (!same) {
      this.close();
      this.#follow(session);
    }
    this.#setPast(past);
    this.#zones = zones;
    this.board.markers = { start: start ?? placed.start, goal: goal ?? placed.goal };
    this.#showCells();
    if (!same) this.board.fit();
    this.update();
    this.record(how);
  }

  close() {
    this.#turns.grid++;
    this.#turns.version++;
    this.#stopDefence();
    this.session?.close();
    this.session = this.past = this.#editor = this.#firstEnd = undefined;
    this.#runner.clear();
    this.board.showCells(undefined);
    this.point(undefined);
    showGrid(undefined);
    withdraw("grid", "edit", "file");
  }

  /** @param {"push" | "replace"} how */
  record(how = "push") {
    if (this.session) writeAddress(this.session.name, this.#settings(), how);
  }

  /** Shows the chosen mode for the present markers and controls, and starts any game again. */
  update() {
    const mode = chosen("mode");
    this.showControls();
    this.#stopDefence();
    withdraw("edit");
    if (mode === "defence" && this.past) {
      notify("version", "Tower defence is played on the present version.");
      this.#setPast(undefined);
      this.#showCells();
    }
    this.#ask();
  }

  showControls() {
    const [mode, tool] = [chosen("mode"), this.#tool()];
    this.#firstEnd = undefined;
    showMode(mode, tool, tools.TOOL_HINTS[tool] ?? MODES[mode].hint, this.#zones.length > 0);
    this.board.redraw();
  }

  /** Draws all again, as after a change of theme. */
  repaint() {
    this.#showCells();
    this.#ask();
  }

  /**
   * The latest version is the present, which goes on following edits.
   * @param {number} version
   */
  async showVersion(version) {
    const turn = ++this.#turns.version;
    const past = this.session && (await readPast(this.session, version));
    if (turn !== this.#turns.version) return;
    this.#setPast(past);
    this.repaint();
  }

  isPainting() {
    return tools.BRUSHES.includes(this.#tool());
  }

  /** @param {Cell[]} stroke */
  paint(stroke) {
    if (stroke.length > 0)
      this.#use((cells, editor) => editor.queue(tools.paintPatch(cells, this.#tool(), stroke)));
  }

  /** @param {Cell} cell @param {Place} [place] Where a pointer was. */
  press(cell, place) {
    void this.#defence?.toggleTower(cell);
    const [tool, first] = [this.#tool(), this.#firstEnd];
    this.#firstEnd = undefined;
    this.#use((cells, editor) => {
      const { held } = editor;
      const links = tool === "link" && !first ? tools.linksAt(cells, cell, held) : [];
      if (tool === "zone") {
        this.#zones = tools.toggledZones(cells, this.#zones, cell);
        this.update();
        this.record();
      } else if (tool === "barrier" && place) {
        editor.queue(tools.barrierPatch(cells, held, cell, tools.cellAcross(cells, cell, place)));
      } else if (links.length > 0) {
        editor.queue({ remove_links: links.map(({ id }) => id) });
      } else if (!first) {
        this.#firstEnd = tool === "link" || tool === "barrier" ? cell : undefined;
      } else if (!sameCell(first, cell)) {
        editor.queue(
          tool === "link"
            ? tools.linkPatch(first, cell)
            : tools.barrierPatch(cells, held, first, cell),
        );
      }
    });
    this.board.redraw();
  }

  /** @param {"start" | "goal"} marker @param {Cell} cell */
  moveMarker(marker, cell) {
    this.board.markers[marker] = cell;
    this.point(cell);
    this.update();
  }

  dropMarker() {
    this.record();
  }

  /** @param {Cell | undefined} cell */
  point(cell) {
    const cells = this.cells;
    this.board.cursor = cell && cells?.tiling.contains(cell) ? cell : undefined;
    showCursor(cells, this.board.cursor);
    this.board.redraw();
  }

  #tool() {
    return chosen("mode") === "defence" ? "pan" : chosen("tool");
  }

  #settings() {
    return allSettings(this.board.markers, this.#zones, this.past?.version);
  }

  /** @param {(cells: Cells, editor: Editor) => void} tool */
  #use(tool) {
    try {
      if (this.cells && this.#editor) tool(this.cells, this.#editor);
    } catch (error) {
      notify("edit", error);
    }
  }

  /**
   * Each version has an editor of its own, so that edits which are held go where they were made.
   * @param {Past | undefined} past
   */
  #setPast(past) {
    this.past = past;
    if (!this.session || (this.#editor && this.#editor.version === past?.version)) return;
    const editor = new Editor(this.session, past?.version, {
      onFork: (fork) => {
        if (editor === this.#editor) return this.#moveTo(fork);
        const act = () => (location.hash = fork.name);
        notify("fork", `Your earlier edits went to “${fork.name}”.`, { label: "Open it", act });
      },
      onQueue: () => this.board.redraw(),
    });
    this.#editor = editor;
  }

  /** @param {Session} session */
  #follow(session) {
    this.session = session;
    session.onChange = (set) => {
      if (session.failure) this.onLoss(session);
      else if (this.past) {
        if (stillHas(session, this.past)) return showGrid(session, this.past);
        this.#setPast(undefined);
        this.record("replace");
        set = undefined;
      }
      this.#showCells(set);
      if (this.#defence && set) return this.#defence.refresh();
      this.#stopDefence();
      this.#ask();
    };
    session.start();
  }

  /** @param {Session} fork Of what is on show. */
  #moveTo(fork) {
    this.session?.close();
    this.past = undefined;
    this.#follow(fork);
    this.#showCells();
    this.record();
    if (this.#defence) this.#defence.playOn(fork);
  }

  /** @param {number[]} [set] The only cells that changed. */
  #showCells(set) {
    const [session, cells] = [this.session, this.cells];
    if (!session || !cells) return;
    // A replacement may have another size, or floors.
    const { start, goal, zones } = placesIn(this.#settings(), cells.tiling);
    this.board.markers = {
      start: start ?? corners(cells.tiling).start,
      goal: goal ?? corners(cells.tiling).goal,
    };
    this.#zones = zones;
    this.board.showCells(cells, set);
    this.point(this.board.cursor);
    showGrid(session, this.past);
    if (session.failure) notify("grid", session.failure);
    else withdraw("grid");
  }

  #ask() {
    const [session, cells, editor] = [this.session, this.cells, this.#editor];
    const { query } = MODES[chosen("mode")];
    if (!session || !cells || !editor) return;
    if (session.failure) return this.#runner.clear([wordsOf(session.failure)]);
    if (!query) {
      this.#runner.clear();
      this.#defence ??= new Defence(session, this.board, editor);
      return this.#defence.refresh();
    }
    const [markers, zones, at_version] = [
      { ...this.board.markers },
      this.#zones,
      this.past?.version,
    ];
    /** @type {Session["query"]} */
    const call = (operation, body) => session.query(operation, { ...body, at_version });
    this.#runner.ask({
      question: `${session.name}?${this.#settings().toString()}`,
      run: (signal) => query({ cells, markers, zones, call, signal }),
    });
  }

  #stopDefence() {
    this.#defence?.stop();
    this.#defence = undefined;
  }
}
