// The canvas: the map in one pane or four, under the markers and what the mode has to show.
/** @import { Viewport } from "./camera.js" */
/** @import { Cells } from "./cells.js" */
/** @import { Layer, View } from "./layers.js" */
/** @import { Cell, Markers, Place } from "./types.js" */
import { Camera } from "./camera.js";
import { contextOf } from "./dom.js";
import { Field } from "./field.js";
import { cursorLayer, gridLines, markerLayer } from "./layers.js";
import { colour, terrainRgb } from "./palette.js";
import { worldLayers } from "./world_layers.js";

/** @typedef {{ caption?: string, layers: Layer[] }} Pane */

const CAPTION_HEIGHT = 26;

export class Board {
  camera = new Camera();
  /** @type {Markers} */
  markers = { start: [0, 0], goal: [0, 0] };
  /** @type {Cell | undefined} */
  cursor;
  /** @type {Cells | undefined} */
  cells;
  /**
   * Gives what is drawn whatever the answer: zones, footprints, paint on its way.
   * @type {() => Layer[]}
   */
  overlays = () => [];
  /** @type {Field | undefined} */
  #terrain;
  /** @type {Layer[]} */
  #world = [];
  /** @type {Pane[]} */
  #panes = [{ layers: [] }];
  #frame = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.#layoutChanged()).observe(canvas);
  }

  /**
   * @param {Cells | undefined} cells
   * @param {number[]} [set] The indices of the only cells that differ from those shown.
   */
  showCells(cells, set) {
    const before = this.cells;
    this.cells = cells;
    this.redraw();
    if (!cells) return;
    const { tiling, terrainIndex } = cells;
    if (cells !== before || !this.#terrain) [this.#terrain, set] = [new Field(tiling), undefined];
    const colours = cells.terrains.map(terrainRgb);
    for (const index of set ?? terrainIndex.keys())
      this.#terrain.set(index, colours[terrainIndex[index]]);
    this.#terrain.changed();
    this.#world = worldLayers(cells);
    const [was, is] = [before?.tiling.size, tiling.size];
    if (was?.width !== is.width || was.height !== is.height) this.fit();
  }

  /** @param {Pane[]} panes One, or four. */
  showPanes(panes) {
    const split = panes.length !== this.#panes.length;
    this.#panes = panes;
    if (split) this.#layoutChanged();
    this.redraw();
  }

  /** Keeps the panes, so that the map does not jump while an answer is on its way. */
  clearPanes() {
    this.showPanes(this.#panes.map(() => ({ layers: [] })));
  }

  fit() {
    if (this.cells) this.camera.fit(this.cells.tiling.size, this.viewport(0));
    this.redraw();
  }

  /** @param {number} factor @param {Place} [anchor] */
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
   * @param {Place} pixel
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
    if (!this.cells || !this.#terrain) return;

    const { tiling } = this.cells;
    const below = [this.#terrain.layer(), gridLines];
    const above = [
      ...this.#world,
      ...this.overlays(),
      markerLayer(tiling.centre(this.markers.start), "start", "S"),
      markerLayer(tiling.centre(this.markers.goal), "goal", "G"),
    ];
    if (this.cursor) above.push(cursorLayer(this.cursor));
    this.#panes.forEach(({ caption = "", layers }, pane) => {
      const viewport = this.viewport(pane);
      /** @type {View} */
      const view = { scale: this.camera.scale, tiling, ...this.camera.visibleBox(viewport) };
      this.#drawLayers(context, viewport, view, [...below, ...layers, ...above]);
      if (view.moving) this.redraw();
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
   * @param {View} view
   * @param {Layer[]} layers
   */
  #drawLayers(context, viewport, view, layers) {
    const { left, top, width, height } = viewport;
    const { x, y, scale } = this.camera;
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
