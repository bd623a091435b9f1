// What is drawn on the map. A layer draws in cells, not pixels. Anything that can cover the whole
// map is a bitmap made once, so a frame costs the same on any size of map.
/** @import { Point } from "gridpath-client" */
/** @import { Cells } from "./cells.js" */
/** @import { Rgb } from "./palette.js" */
import { contextOf, element } from "./dom.js";
import { colour, mix, rgb, terrainRgb } from "./palette.js";

/** @typedef {{ scale: number, left: number, top: number, right: number, bottom: number }} View */
/** @typedef {(context: CanvasRenderingContext2D, view: View) => void} Layer */

/** Pixels to a cell from which grid lines and arrows can be made out. */
const DETAIL_SCALE = 8;

/**
 * A canvas with a pixel to a cell.
 * @param {{ width: number, height: number }} size
 * @param {(put: (cell: number, colour: Rgb) => void) => void} fill
 */
function bitmap({ width, height }, fill) {
  const image = new ImageData(width, height);
  const { data } = image;
  fill((cell, channels) => {
    data[cell * 4] = channels[0];
    data[cell * 4 + 1] = channels[1];
    data[cell * 4 + 2] = channels[2];
    data[cell * 4 + 3] = 255;
  });
  const canvas = Object.assign(element("canvas"), { width, height });
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/** @param {Cells} cells */
export function terrainBitmap(cells) {
  const colours = cells.terrains.map(({ cost }) => terrainRgb(cost));
  return bitmap(cells, (put) =>
    cells.terrainIndex.forEach((index, cell) => put(cell, colours[index])),
  );
}

/** @param {HTMLCanvasElement} canvas @returns {Layer} */
export function bitmapLayer(canvas, opacity = 1) {
  return (context, { scale }) => {
    context.globalAlpha = opacity;
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(canvas, 0, 0);
  };
}

/** @type {Layer} */
export function gridLines(context, { scale, left, top, right, bottom }) {
  if (scale < DETAIL_SCALE) return;
  context.globalAlpha = 0.07;
  context.fillStyle = colour("text");
  for (let x = left; x < right; x++) context.fillRect(x, top, 1 / scale, bottom - top);
  for (let y = top; y < bottom; y++) context.fillRect(left, y, right - left, 1 / scale);
}

/**
 * Tints cells, each as strongly as `strength` says, from 0 to 1.
 * @param {Cells} cells
 * @param {number[][]} points
 * @param {string} name
 * @param {(index: number) => number} strength
 */
export function tintLayer(cells, points, name, strength = () => 1) {
  const [faint, full] = [rgb("open"), rgb(name)];
  const canvas = bitmap(cells, (put) =>
    points.forEach(([x, y], i) =>
      put(y * cells.width + x, mix(faint, full, 0.35 + 0.65 * strength(i))),
    ),
  );
  return bitmapLayer(canvas, 0.75);
}

/**
 * Marks cells with squares that stay visible at any zoom.
 * @param {Iterable<Point>} points
 * @param {string} name
 * @returns {Layer}
 */
export function squaresLayer(points, name) {
  return (context, { scale }) => {
    const side = Math.max(0.76, 3 / scale);
    context.fillStyle = colour(name);
    for (const [x, y] of points)
      context.fillRect(x + (1 - side) / 2, y + (1 - side) / 2, side, side);
  };
}

/** @param {Point[]} waypoints @param {number} size The unit's. @returns {Layer} */
export function routeLayer(waypoints, size = 1) {
  const line = new Path2D();
  for (const [x, y] of waypoints) line.lineTo(x + size / 2, y + size / 2);
  return (context, { scale }) => {
    context.lineJoin = context.lineCap = "round";
    context.lineWidth = Math.max(0.2, 2.5 / scale);
    context.strokeStyle = colour("accent");
    context.stroke(line);
  };
}

/**
 * The step that a keypad digit stands for.
 * @param {number} digit
 * @returns {Point}
 */
const stepOf = (digit) => [((digit - 1) % 3) - 1, 1 - Math.floor((digit - 1) / 3)];

/**
 * An arrow in each cell, or a shade for its direction where an arrow would not fit.
 * @param {Cells} cells
 * @param {string[]} directions
 * @returns {Layer}
 */
export function flowLayer(cells, directions) {
  const shades = Array.from({ length: 10 }, (_, digit) => {
    const [dx, dy] = stepOf(digit);
    return mix(mix(rgb("explored"), rgb("cheap"), (dx + 1) / 2), rgb("tower"), (dy + 1) / 4);
  });
  const shading = bitmap(cells, (put) =>
    directions.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) {
        if (row[x] !== "0") put(y * cells.width + x, shades[Number(row[x])]);
      }
    }),
  );
  return (context, view) => {
    if (view.scale >= DETAIL_SCALE) drawArrows(context, view, directions);
    else bitmapLayer(shading, 0.7)(context, view);
  };
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {string[]} directions */
function drawArrows(context, { scale, left, top, right, bottom }, directions) {
  context.globalAlpha = 0.8;
  context.lineWidth = Math.max(0.05, 1 / scale);
  context.strokeStyle = colour("text");
  for (let y = top; y < bottom; y++) {
    context.beginPath();
    for (let x = left; x < right; x++) {
      const digit = Number(directions[y]?.[x] ?? 0);
      if (digit === 0 || digit === 5) continue;
      const step = stepOf(digit);
      const [dx, dy] = step.map((part) => (0.16 * part) / Math.hypot(...step));
      context.moveTo(x + 0.5 - dx - dy, y + 0.5 - dy + dx);
      context.lineTo(x + 0.5 + dx, y + 0.5 + dy);
      context.lineTo(x + 0.5 - dx + dy, y + 0.5 - dy - dx);
    }
    context.stroke();
  }
}

/**
 * In cells: a marker is never too small to grab.
 * @param {number} scale
 */
export const markerRadius = (scale) => Math.max(0.45, 9 / scale);

/** @param {Point} place @param {string} name @param {string} letter @returns {Layer} */
export function markerLayer([x, y], name, letter = "") {
  return (context, { scale }) => {
    const radius = (letter ? markerRadius(scale) : Math.max(0.3, 4 / scale)) * scale;
    context.translate(x + 0.5, y + 0.5);
    context.scale(1 / scale, 1 / scale);
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    context.fillStyle = colour(name);
    context.fill();
    context.fillStyle = colour("on-accent");
    context.font = `bold ${radius * 1.25}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.fillText(letter, 0, radius * 0.45);
  };
}

/** @param {Point} cell @returns {Layer} */
export function cursorLayer([x, y]) {
  return (context, { scale }) => {
    const side = Math.max(1, 6 / scale);
    context.lineWidth = 1.5 / scale;
    context.strokeStyle = colour("text");
    context.strokeRect(x + (1 - side) / 2, y + (1 - side) / 2, side, side);
  };
}
