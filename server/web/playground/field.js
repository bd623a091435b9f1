// A colour for each cell of a grid. Zoomed out it is a bitmap, so a frame costs the same on any map.
/** @import { Layer, View } from "./layers.js" */
/** @import { Rgb } from "./palette.js" */
/** @import { Tiling } from "./tiling.js" */
import { contextOf, element } from "./dom.js";
import { DETAIL_SCALE, addOutline } from "./layers.js";
import { rgb } from "./palette.js";

/**
 * Halves a picture. A plain average would fade a wall one cell thick to nothing, so each pixel leans
 * to whichever of its four stands out most from open ground.
 * @param {ImageData} image
 */
function halved({ width, height, data }) {
  const half = new ImageData(Math.ceil(width / 2), Math.ceil(height / 2));
  const [red, green, blue] = rgb("open");
  const contrast = (/** @type {number} */ i) =>
    data[i + 3] *
    (1 + Math.abs(data[i] - red) + Math.abs(data[i + 1] - green) + Math.abs(data[i + 2] - blue));
  for (let y = 0, out = 0; y < height; y += 2) {
    const down = y + 1 < height ? 4 * width : 0;
    for (let x = 0; x < width; x += 2, out += 4) {
      const a = 4 * (y * width + x);
      const b = x + 1 < width ? a + 4 : a;
      const [c, d] = [a + down, b + down];
      let boldest = contrast(b) > contrast(a) ? b : a;
      if (contrast(c) > contrast(boldest)) boldest = c;
      if (contrast(d) > contrast(boldest)) boldest = d;
      const isOpaque = (data[a + 3] & data[b + 3] & data[c + 3] & data[d + 3]) === 255;
      for (let i = 0; i < 4; i++) {
        const mean = (data[a + i] + data[b + i] + data[c + i] + data[d + i]) / 4;
        half.data[out + i] = isOpaque ? 0.6 * data[boldest + i] + 0.4 * mean : data[boldest + i];
      }
    }
  }
  return half;
}

export class Field {
  /**
   * The picture, with floors one below another, and then each half of the one before.
   * @type {{ image: ImageData, canvas?: HTMLCanvasElement }[]}
   */
  #levels;

  /** @param {Tiling} tiling */
  constructor(tiling) {
    this.tiling = tiling;
    this.image = new ImageData(tiling.width, tiling.height * tiling.floors);
    this.#levels = [{ image: this.image }];
  }

  /** @param {number} index A cell's. @param {Rgb} channels */
  set(index, channels) {
    const { data } = this.image;
    data[index * 4] = channels[0];
    data[index * 4 + 1] = channels[1];
    data[index * 4 + 2] = channels[2];
    data[index * 4 + 3] = 255;
  }

  /** Call after set(), if the field has been drawn before. */
  changed() {
    this.#levels = [{ image: this.image }];
  }

  /** @returns {Layer} */
  layer(opacity = 1) {
    return (context, view) => {
      context.globalAlpha = opacity;
      if (this.tiling.kind !== "square" && view.scale >= DETAIL_SCALE)
        this.#drawCells(context, view);
      else this.#drawBitmap(context, view);
    };
  }

  /** @param {number} level */
  #canvasAt(level) {
    for (let i = this.#levels.length; i <= level; i++)
      this.#levels.push({ image: halved(this.#levels[i - 1].image) });
    const entry = this.#levels[level];
    if (!entry.canvas) {
      const { width, height } = entry.image;
      entry.canvas = Object.assign(element("canvas"), { width, height });
      contextOf(entry.canvas).putImageData(entry.image, 0, 0);
    }
    return entry.canvas;
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  #drawBitmap(context, { scale }) {
    const { width, height, floors, pitch, push } = this.tiling;
    // Each pixel of the level covers at least one of the screen, so none is skipped.
    const level = Math.max(0, Math.ceil(-Math.log2(scale * devicePixelRatio * Math.min(...pitch))));
    const [across, down] = [width / 2 ** level, height / 2 ** level];
    context.imageSmoothingEnabled = false;
    for (let floor = 0; floor < floors; floor++) {
      const [x, y] = this.tiling.cornerOf(floor);
      const from = /** @type {const} */ ([0, floor * down, across, down]);
      const size = /** @type {const} */ ([width * pitch[0], height * pitch[1]]);
      context.drawImage(this.#canvasAt(level), ...from, x + push[0] / 2, y + push[1] / 2, ...size);
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  #drawCells(context, view) {
    const { tiling } = this;
    const { data } = this.image;
    /** @type {Map<string, Path2D>} */
    const paths = new Map();
    tiling.forEachIn(view, (cell) => {
      const i = 4 * tiling.indexOf(cell);
      if (data[i + 3] === 0) return;
      const style = `rgb(${data[i]},${data[i + 1]},${data[i + 2]})`;
      const path = paths.get(style) ?? new Path2D();
      paths.set(style, path);
      addOutline(path, tiling.centre(cell), tiling.corners);
    });
    for (const [style, path] of paths) {
      context.fillStyle = style;
      context.fill(path);
    }
  }
}
