// Which part of the map a pane shows. Panes side by side share one camera.
/** @import { Place } from "./types.js" */

/**
 * A part of the canvas, in CSS pixels.
 * @typedef {{ left: number, top: number, width: number, height: number }} Viewport
 */

const MAX_SCALE = 96;
/** Pixels round a fitted map, with room for the label of a floor. */
const MARGIN = 18;

export class Camera {
  /** The place in the middle of a pane, in cells. */
  x = 0;
  y = 0;
  /** Pixels to a cell. */
  scale = 1;
  /** Whether the whole map is in view, as it then stays when the panes change size. */
  fitted = true;
  #map = { width: 1, height: 1 };
  #minScale = 1;

  /** @param {{ width: number, height: number }} map @param {Viewport} viewport */
  fit(map, viewport) {
    this.#map = map;
    this.x = map.width / 2;
    this.y = map.height / 2;
    this.scale = Math.min(
      MAX_SCALE,
      Math.max(1, viewport.width - 2 * MARGIN) / map.width,
      Math.max(1, viewport.height - 2 * MARGIN) / map.height,
    );
    this.#minScale = this.scale / 2;
    this.fitted = true;
  }

  /**
   * Moves the map by so many pixels, but never out of sight.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x = Math.min(Math.max(this.x - dx / this.scale, 0), this.#map.width);
    this.y = Math.min(Math.max(this.y - dy / this.scale, 0), this.#map.height);
    this.fitted = false;
  }

  /**
   * Zooms with the place `anchor` standing still.
   * @param {number} factor
   * @param {Place} anchor
   */
  zoom(factor, [x, y] = [this.x, this.y]) {
    const before = this.scale;
    this.scale = Math.min(Math.max(before * factor, this.#minScale), MAX_SCALE);
    this.pan((x - this.x) * (before - this.scale), (y - this.y) * (before - this.scale));
  }

  /**
   * The place, in fractions of cells, under a pixel.
   * @param {Viewport} viewport
   * @param {Place} pixel
   * @returns {Place}
   */
  placeAt({ left, top, width, height }, [x, y]) {
    return [
      this.x + (x - left - width / 2) / this.scale,
      this.y + (y - top - height / 2) / this.scale,
    ];
  }

  /**
   * The part of the board that is in view.
   * @param {Viewport} viewport
   */
  visibleBox({ width, height }) {
    const [dx, dy] = [width / 2 / this.scale, height / 2 / this.scale];
    return { left: this.x - dx, top: this.y - dy, right: this.x + dx, bottom: this.y + dy };
  }

  /**
   * Centres on a place if it is out of view.
   * @param {Viewport} viewport
   * @param {Place} place
   */
  reveal(viewport, [x, y]) {
    const { left, top, right, bottom } = this.visibleBox(viewport);
    if (x < left || x > right || y < top || y > bottom) [this.x, this.y] = [x, y];
  }
}
