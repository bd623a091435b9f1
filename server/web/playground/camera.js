// Which part of the map a pane shows. Panes side by side share one camera.
/** @import { Point } from "gridpath-client" */

/**
 * A part of the canvas, in CSS pixels.
 * @typedef {{ left: number, top: number, width: number, height: number }} Viewport
 */

const MAX_SCALE = 96;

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
      0.96 * Math.min(viewport.width / map.width, viewport.height / map.height),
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
   * @param {Point} anchor
   */
  zoom(factor, [x, y] = [this.x, this.y]) {
    const before = this.scale;
    this.scale = Math.min(Math.max(before * factor, this.#minScale), MAX_SCALE);
    this.pan((x - this.x) * (before - this.scale), (y - this.y) * (before - this.scale));
  }

  /**
   * The place, in fractions of cells, under a pixel.
   * @param {Viewport} viewport
   * @param {Point} pixel
   * @returns {Point}
   */
  placeAt({ left, top, width, height }, [x, y]) {
    return [
      this.x + (x - left - width / 2) / this.scale,
      this.y + (y - top - height / 2) / this.scale,
    ];
  }

  /**
   * The cells in view: `right` and `bottom` are one past the last.
   * @param {Viewport} viewport
   */
  visibleCells({ width, height }) {
    const [halfWidth, halfHeight] = [width / 2 / this.scale, height / 2 / this.scale];
    return {
      left: Math.max(0, Math.floor(this.x - halfWidth)),
      top: Math.max(0, Math.floor(this.y - halfHeight)),
      right: Math.min(this.#map.width, Math.ceil(this.x + halfWidth)),
      bottom: Math.min(this.#map.height, Math.ceil(this.y + halfHeight)),
    };
  }

  /**
   * Centres on a cell if it is out of view.
   * @param {Viewport} viewport
   * @param {Point} cell
   */
  reveal(viewport, [x, y]) {
    const { left, top, right, bottom } = this.visibleCells(viewport);
    if (x < left || x >= right || y < top || y >= bottom) [this.x, this.y] = [x + 0.5, y + 0.5];
  }
}
