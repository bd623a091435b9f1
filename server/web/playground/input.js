// Turns pointers and the keyboard on the board into panning, zooming and the page's actions.
/** @import { Board } from "./board.js" */
/** @import { Tiling } from "./tiling.js" */
/** @import { Cell, Place } from "./types.js" */
import { markerRadius } from "./layers.js";
import { distance, sameCell } from "./tiling.js";

/**
 * @typedef {object} Actions
 * @property {() => boolean} isPainting Whether a drag paints; if not, it pans.
 * @property {(cells: Cell[]) => void} paint
 * @property {(cell: Cell, place?: Place) => void} press A click or the space bar, unless painting.
 * @property {(marker: "start" | "goal", cell: Cell) => void} moveMarker
 * @property {() => void} dropMarker
 * @property {(cell: Cell | undefined) => void} point
 */

/** @typedef {{ move: (event: PointerEvent) => void, end?: () => void }} Drag */

export const ZOOM_STEP = 1.5;
/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 4;
/** @type {Record<string, number[] | undefined>} */
const MOVES = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  PageUp: [0, 0, 1],
  PageDown: [0, 0, -1],
};

/** @param {MouseEvent} event @returns {Place} */
const pixelOf = (event) => [event.offsetX, event.offsetY];

/**
 * The cells after `from` up to `to`, joined by their sides so that a wall has no gap.
 * @param {Tiling} tiling
 * @param {Cell} from
 * @param {Cell} to
 */
function stroke(tiling, from, to) {
  if (from[2] !== to[2]) return [to];
  const [start, end] = [tiling.centre(from), tiling.centre(to)];
  const cells = [];
  for (let cell = from; !sameCell(cell, to); cells.push(cell)) {
    const left = distance(tiling.centre(cell), end);
    const nearer = tiling
      .neighbours(cell)
      .filter((next) => distance(tiling.centre(next), end) < left);
    const share = Math.max(0, left - 1) / distance(start, end);
    cell = tiling.nearest(nearer, [
      end[0] + (start[0] - end[0]) * share,
      end[1] + (start[1] - end[1]) * share,
    ]);
  }
  return cells;
}

export class Input {
  /** @type {Drag | undefined} */
  #drag;
  /**
   * Where each pointer that is down was last.
   * @type {Map<number, Place>}
   */
  #pointers = new Map();

  /** @param {Board} board @param {Actions} actions */
  constructor(board, actions) {
    this.board = board;
    this.actions = actions;
    const { canvas } = board;
    canvas.onpointerdown = (event) => {
      if (!board.cells) return;
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, pixelOf(event));
      this.#drag =
        this.#pointers.size > 1 ? this.#pinching() : this.#beginDrag(event, board.cells.tiling);
    };
    canvas.onpointermove = (event) => {
      if (this.#drag) this.#drag.move(event);
      else this.#hover(event);
      if (this.#pointers.has(event.pointerId)) this.#pointers.set(event.pointerId, pixelOf(event));
    };
    canvas.onpointerup = () => this.#drag?.end?.();
    canvas.onlostpointercapture = (event) => {
      this.#pointers.delete(event.pointerId);
      this.#drag = undefined;
    };
    canvas.onpointerleave = () => actions.point(undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !board.cells) return;
      if (this.#key(event, board.cells.tiling)) event.preventDefault();
    };
  }

  /** @param {Place} pixel */
  #placeAt(pixel, viewport = this.board.viewportAt(pixel)) {
    return this.board.camera.placeAt(viewport, pixel);
  }

  /** @param {Place} place @param {Tiling} tiling */
  #markerAt(place, tiling) {
    const { markers, camera } = this.board;
    return /** @type {const} */ (["goal", "start"]).find(
      (name) => distance(tiling.centre(markers[name]), place) <= markerRadius(camera.scale),
    );
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const tiling = this.board.cells?.tiling;
    if (!tiling) return;
    const place = this.#placeAt(pixelOf(event));
    const cell = tiling.cellAt(place);
    const idle = this.actions.isPainting() ? "crosshair" : "grab";
    this.board.canvas.style.cursor = this.#markerAt(place, tiling) ? "move" : idle;
    this.actions.point(tiling.contains(cell) ? cell : undefined);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as a wheel with Ctrl, in much smaller steps.
    const step = event.ctrlKey ? Math.min(Math.max(pixels, -25), 25) / 100 : pixels / 400;
    this.board.zoom(Math.exp(-step), this.#placeAt(pixelOf(event)));
  }

  /** @param {PointerEvent} down @param {Tiling} tiling @returns {Drag} */
  #beginDrag(down, tiling) {
    const marker = this.#markerAt(this.#placeAt(pixelOf(down)), tiling);
    if (down.button !== 0 || (!marker && !this.actions.isPainting()))
      return this.#panning(down, tiling);
    if (marker) {
      let { end } = this.#panning(down, tiling); // Until it moves, it is a click.
      const move = this.#overCells(down, tiling, (_, cell) => {
        end = () => this.actions.dropMarker();
        if (tiling.contains(cell)) this.actions.moveMarker(marker, cell);
      });
      return { move, end: () => end?.() };
    }
    const unpainted = [tiling.cellAt(this.#placeAt(pixelOf(down)))];
    const paint = (/** @type {Cell[]} */ cells = []) =>
      this.actions.paint(
        [...unpainted.splice(0), ...cells].filter((cell) => tiling.contains(cell)),
      );
    // A first finger may be the start of a pinch.
    if (down.pointerType !== "touch") paint();
    const move = this.#overCells(down, tiling, (last, cell) => paint(stroke(tiling, last, cell)));
    return { move, end: paint };
  }

  /**
   * Reports each new cell of a drag, in the pane where it began.
   * @param {PointerEvent} down
   * @param {Tiling} tiling
   * @param {(last: Cell, cell: Cell) => void} onCell
   * @returns {Drag["move"]}
   */
  #overCells(down, tiling, onCell) {
    const viewport = this.board.viewportAt(pixelOf(down));
    let last = tiling.cellAt(this.#placeAt(pixelOf(down)));
    return (event) => {
      const cell = tiling.cellAt(this.#placeAt(pixelOf(event), viewport));
      if (sameCell(cell, last)) return;
      this.actions.point(tiling.contains(cell) ? cell : undefined);
      onCell(last, cell);
      last = cell;
    };
  }

  /** @param {PointerEvent} down @param {Tiling} tiling @returns {Drag} */
  #panning(down, tiling) {
    const place = this.#placeAt(pixelOf(down));
    const cell = tiling.cellAt(place);
    let last = down;
    return {
      move: (event) => {
        const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
        if (last === down && Math.hypot(dx, dy) < CLICK_SLACK) return;
        this.board.camera.pan(dx, dy);
        this.board.redraw();
        last = event;
      },
      end: () => {
        if (last === down && down.button === 0 && tiling.contains(cell))
          this.actions.press(cell, place);
      },
    };
  }

  /**
   * Each finger that moves stretches the map from where the other is.
   * @returns {Drag}
   */
  #pinching() {
    return {
      move: (event) => {
        const before = this.#pointers.get(event.pointerId);
        const other = [...this.#pointers.values()].find((pixel) => pixel !== before);
        if (!before || !other) return;
        const span = (/** @type {Place} */ pixel) => Math.max(1, distance(pixel, other));
        this.board.zoom(span(pixelOf(event)) / span(before), this.#placeAt(other));
      },
    };
  }

  /**
   * Returns whether the key means anything here.
   * @param {KeyboardEvent} event
   * @param {Tiling} tiling
   */
  #key({ key, shiftKey }, tiling) {
    const cursor = this.board.cursor ?? this.board.markers.start;
    const move = MOVES[key];
    const letter = key.toLowerCase();
    if (move) this.#moveCursor(tiling, cursor, move, shiftKey ? 10 : 1);
    else if (letter === "s" || letter === "g") {
      this.actions.moveMarker(letter === "s" ? "start" : "goal", cursor);
      this.actions.dropMarker();
    } else if (key === "+" || key === "=") this.board.zoom(ZOOM_STEP, tiling.centre(cursor));
    else if (key === "-") this.board.zoom(1 / ZOOM_STEP, tiling.centre(cursor));
    else if (key === "0") this.board.fit();
    else if (key !== " " && key !== "Enter") return false;
    else if (this.actions.isPainting()) this.actions.paint([cursor]);
    else this.actions.press(cursor);
    return true;
  }

  /** @param {Tiling} tiling @param {Cell} cell @param {number[]} move @param {number} count */
  #moveCursor(tiling, cell, [dx, dy, up], count) {
    for (; count > 0; count--) {
      const next = tiling.cell(cell[0] + dx, cell[1] + dy, (cell[2] ?? 0) + up);
      if (tiling.contains(next)) cell = next;
    }
    this.board.camera.reveal(this.board.viewport(0), tiling.centre(cell));
    this.actions.point(cell);
  }
}
