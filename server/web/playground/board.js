// The canvas: the map in one pane or four, under the markers and what the mode has to show.
/** @import { Point } from "gridpath-client" */
/** @import { Viewport } from "./camera.js" */
/** @import { Cells } from "./cells.js" */
/** @import { Layer } from "./layers.js" */
import { Camera } from "./camera.js";
import { contextOf } from "./dom.js";
import { bitmapLayer, cursorLayer, gridLines, markerLayer, terrainBitmap } from "./layers.js";
import { colour, terrainRgb } from "./palette.js";

/** @typedef {{ caption?: string, layers: Layer[] }} Pane */

const CAPTION_HEIGHT = 26;

export class Board {
  camera = new Camera();
  /** @type {{ start: Point, goal: Point }} */
  markers = { start: [0, 0], goal: [0, 0] };
  /** @type {Point | undefined} */
  cursor;
  /** @type {Cells | undefined} */
  cells;
  /** @type {HTMLCanvasElement | undefined} */
  #terrain;
  /** @type {Pane[]} */
  #panes = [{ layers: [] }];
  #frame = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.#layoutChanged()).observe(canvas);
  }

  /**
   * @param {Cells} cells
   * @param {Point[]} [painted] The only cells that differ from those shown.
   */
  showCells(cells, painted) {
    const resized = cells.width !== this.cells?.width || cells.height !== this.cells.height;
    this.cells = cells;
    if (painted && this.#terrain) {
      const context = contextOf(this.#terrain);
      for (const point of painted) {
        context.fillStyle = `rgb(${terrainRgb(cells.terrainAt(point).cost).join()})`;
        context.fillRect(...point, 1, 1);
      }
    } else {
      this.#terrain = terrainBitmap(cells);
    }
    if (resized) this.fit();
    this.redraw();
  }

  /** @param {Pane[]} panes One, or four. */
  showPanes(panes) {
    const split = panes.length !== this.#panes.length;
    this.#panes = panes;
    if (split) this.#layoutChanged();
    this.redraw();
  }

  fit() {
    if (this.cells) this.camera.fit(this.cells, this.viewport(0));
    this.redraw();
  }

  /** @param {number} factor @param {Point} [anchor] */
  zoom(factor, anchor) {
    this.camera.zoom(factor, anchor);
    this.redraw();
  }

  /** @param {number} pane @returns {Viewport} */
  viewport(pane) {
    const across = this.#panes.length > 1 ? 2 : 1;
    const [width, height] = [this.canvas.clientWidth / across, this.canvas.clientHeight / across];
    const caption = across > 1 ? CAPTION_HEIGHT : 0;
    const top = Math.floor(pane / across) * height + caption;
    return { left: (pane % across) * width, top, width, height: height - caption };
  }

  /**
   * The viewport of the pane under a pixel.
   * @param {Point} pixel
   */
  viewportAt([x, y]) {
    if (this.#panes.length === 1) return this.viewport(0);
    return this.viewport(
      Number(x > this.canvas.clientWidth / 2) + 2 * Number(y > this.canvas.clientHeight / 2),
    );
  }

  /** Draws at the next frame, however often it is called before that. */
  redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #layoutChanged() {
    if (this.camera.fitted) this.fit();
    this.redraw();
  }

  #draw() {
    const { canvas } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
    if (!this.#terrain) return;

    const below = [bitmapLayer(this.#terrain), gridLines];
    const above = [
      markerLayer(this.markers.start, "start", "S"),
      markerLayer(this.markers.goal, "goal", "G"),
    ];
    if (this.cursor) above.push(cursorLayer(this.cursor));
    this.#panes.forEach(({ caption = "", layers }, pane) => {
      const viewport = this.viewport(pane);
      this.#drawLayers(context, viewport, [...below, ...layers, ...above]);
      context.font = "600 13px system-ui, sans-serif";
      context.textAlign = "center";
      context.fillStyle = colour("text");
      context.fillText(
        caption,
        viewport.left + viewport.width / 2,
        viewport.top - 5,
        viewport.width - 16,
      );
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Viewport} viewport
   * @param {Layer[]} layers
   */
  #drawLayers(context, viewport, layers) {
    const { left, top, width, height } = viewport;
    const { x, y, scale } = this.camera;
    const view = { scale, ...this.camera.visibleCells(viewport) };
    context.save();
    context.beginPath();
    context.rect(left + 1, top, width - 2, height);
    context.clip();
    context.translate(left + width / 2 - x * scale, top + height / 2 - y * scale);
    context.scale(scale, scale);
    for (const layer of layers) {
      context.save();
      layer(context, view);
      context.restore();
    }
    context.restore();
  }
}
