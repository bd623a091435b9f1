// Turns the pointer and the keyboard on the board into panning, zooming and the page's actions.
/** @import { Point } from "gridpath-client" */
/** @import { Board } from "./board.js" */
import { samePoint } from "./cells.js";
import { markerRadius } from "./layers.js";

/**
 * @typedef {object} Actions
 * @property {() => boolean} isPainting Whether a drag paints; if not, it pans.
 * @property {(cells: Point[]) => void} paint
 * @property {(cell: Point) => void} press A click, or the space bar, while not painting.
 * @property {(marker: "start" | "goal", cell: Point) => void} moveMarker
 * @property {(cell: Point | undefined) => void} point
 */

/** @typedef {{ move: (event: PointerEvent) => void, end?: () => void }} Drag */

export const ZOOM_STEP = 1.5;
/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 4;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {MouseEvent} event @returns {Point} */
const pixelOf = (event) => [event.offsetX, event.offsetY];

/** @param {Point} place @returns {Point} */
const cellOf = ([x, y]) => [Math.floor(x), Math.floor(y)];

/**
 * The cells after `from` up to `to`, joined by their sides so that a wall has no gap.
 * @param {Point} from
 * @param {Point} to
 */
function stroke([x, y], [toX, toY]) {
  const [width, height] = [Math.abs(toX - x), Math.abs(toY - y)];
  /** @type {Point[]} */
  const cells = [];
  while (x !== toX || y !== toY) {
    if (y === toY || Math.abs(toX - x) * height > Math.abs(toY - y) * width)
      x += Math.sign(toX - x);
    else y += Math.sign(toY - y);
    cells.push([x, y]);
  }
  return cells;
}

export class Input {
  /** @type {Drag | undefined} */
  #drag;

  /** @param {Board} board @param {Actions} actions */
  constructor(board, actions) {
    this.board = board;
    this.actions = actions;
    const { canvas } = board;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#drag = this.#beginDrag(event);
    };
    canvas.onpointermove = (event) => (this.#drag ? this.#drag.move(event) : this.#hover(event));
    canvas.onpointerup = () => this.#drag?.end?.();
    canvas.onlostpointercapture = () => (this.#drag = undefined);
    canvas.onpointerleave = () => actions.point(undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.onkeydown = (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#key(event))
        event.preventDefault();
    };
  }

  /** @param {MouseEvent} event */
  #placeOf(event, viewport = this.board.viewportAt(pixelOf(event))) {
    return this.board.camera.placeAt(viewport, pixelOf(event));
  }

  /** @param {Point} cell */
  #onMap(cell) {
    return this.board.cells?.contains(cell) ?? false;
  }

  /** @param {Point} place */
  #markerAt([x, y]) {
    const { markers, camera } = this.board;
    return /** @type {const} */ (["goal", "start"]).find(
      (name) =>
        Math.hypot(markers[name][0] + 0.5 - x, markers[name][1] + 0.5 - y) <=
        markerRadius(camera.scale),
    );
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const place = this.#placeOf(event);
    const idle = this.actions.isPainting() ? "crosshair" : "grab";
    this.board.canvas.style.cursor = this.#markerAt(place) ? "move" : idle;
    this.actions.point(this.#onMap(cellOf(place)) ? cellOf(place) : undefined);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.board.zoom(Math.exp(-pixels / 400), this.#placeOf(event));
  }

  /** @param {PointerEvent} down @returns {Drag} */
  #beginDrag(down) {
    const marker = this.#markerAt(this.#placeOf(down));
    if (down.button !== 0) return this.#panning(down);
    if (marker) {
      return this.#overCells(down, (_, cell) => {
        if (this.#onMap(cell)) this.actions.moveMarker(marker, cell);
      });
    }
    if (!this.actions.isPainting()) return this.#panning(down);
    const paint = (/** @type {Point[]} */ cells) =>
      this.actions.paint(cells.filter((cell) => this.#onMap(cell)));
    paint([cellOf(this.#placeOf(down))]);
    return this.#overCells(down, (last, cell) => paint(stroke(last, cell)));
  }

  /**
   * A drag that reports each new cell, in the pane where it began.
   * @param {PointerEvent} down
   * @param {(last: Point, cell: Point) => void} onCell
   * @returns {Drag}
   */
  #overCells(down, onCell) {
    const viewport = this.board.viewportAt(pixelOf(down));
    let last = cellOf(this.#placeOf(down));
    return {
      move: (event) => {
        const cell = cellOf(this.#placeOf(event, viewport));
        if (!samePoint(cell, last)) onCell(last, cell);
        last = cell;
      },
    };
  }

  /** @param {PointerEvent} down @returns {Drag} */
  #panning(down) {
    const cell = cellOf(this.#placeOf(down));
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
        if (last === down && down.button === 0 && this.#onMap(cell)) this.actions.press(cell);
      },
    };
  }

  /**
   * Returns whether the key means anything here.
   * @param {KeyboardEvent} event
   */
  #key({ key, shiftKey }) {
    const cursor = this.board.cursor ?? this.board.markers.start;
    const arrow = ARROWS[key];
    if (arrow) this.#moveCursor(cursor, arrow, shiftKey ? 10 : 1);
    else if (key.toLowerCase() === "s") this.actions.moveMarker("start", cursor);
    else if (key.toLowerCase() === "g") this.actions.moveMarker("goal", cursor);
    else if (key === "+" || key === "=") this.board.zoom(ZOOM_STEP, cursor);
    else if (key === "-") this.board.zoom(1 / ZOOM_STEP, cursor);
    else if (key === "0") this.board.fit();
    else if (key !== " " && key !== "Enter") return false;
    else if (this.actions.isPainting()) this.actions.paint([cursor]);
    else this.actions.press(cursor);
    return true;
  }

  /** @param {Point} from @param {Point} step @param {number} count */
  #moveCursor([x, y], [dx, dy], count) {
    for (; count > 0 && this.#onMap([x + dx, y + dy]); count--) [x, y] = [x + dx, y + dy];
    this.board.camera.reveal(this.board.viewport(0), [x, y]);
    this.actions.point([x, y]);
  }
}
