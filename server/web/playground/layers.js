// The marks that are drawn over a map. A layer draws in the board's units, not in pixels.
/** @import { Cell, Place } from "./types.js" */
/** @import { Box, Tiling } from "./tiling.js" */
import { colour } from "./palette.js";

/**
 * `scale` is the pixels in a unit. A layer that sets `moving` is drawn again at the next frame.
 * @typedef {Box & { scale: number, tiling: Tiling, moving?: boolean }} View
 */
/** @typedef {(context: CanvasRenderingContext2D, view: View) => void} Layer */

/** Pixels to a cell from which outlines and arrows can be made out. */
export const DETAIL_SCALE = 8;

/** @param {CanvasPath} path @param {Place} centre @param {Place[]} corners */
export function addOutline(path, [x, y], corners, size = 1) {
  const [lastX, lastY] = corners[corners.length - 1];
  path.moveTo(x + lastX * size, y + lastY * size);
  for (const [dx, dy] of corners) path.lineTo(x + dx * size, y + dy * size);
}

/**
 * Two strokes that point along `heading`, from a place.
 * @param {CanvasPath} path
 * @param {Place} place
 * @param {Place} heading
 */
export function addArrow(path, [x, y], heading, size = 0.16) {
  const [dx, dy] = heading.map((part) => (size * part) / Math.hypot(...heading));
  path.moveTo(x - dx - dy, y - dy + dx);
  path.lineTo(x + dx, y + dy);
  path.lineTo(x - dx + dy, y - dy - dx);
}

/**
 * Strokes a path at least so many pixels wide.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Path2D} path
 * @param {{ name: string, pixels: number, width?: number, dashed?: boolean }} pen
 */
export function stroke(context, { scale }, path, { name, pixels, width = 0, dashed }) {
  context.lineJoin = context.lineCap = "round";
  context.lineWidth = Math.max(width, pixels / scale);
  context.setLineDash(dashed ? [2 * context.lineWidth, 3 * context.lineWidth] : []);
  context.strokeStyle = colour(name);
  context.stroke(path);
}

/** @type {Layer} */
export function gridLines(context, view) {
  const { tiling, scale } = view;
  if (scale < DETAIL_SCALE) return;
  const lines = new Path2D();
  if (tiling.kind !== "square") {
    tiling.forEachIn(view, (cell) => addOutline(lines, tiling.centre(cell), tiling.corners));
  }
  for (let floor = 0; floor < tiling.floors && tiling.kind === "square"; floor++) {
    const [left, top] = tiling.cornerOf(floor);
    for (let x = 0; x <= tiling.width; x++) lines.rect(left + x, top, 0, tiling.height);
    for (let y = 0; y <= tiling.height; y++) lines.rect(left, top + y, tiling.width, 0);
  }
  context.globalAlpha = 0.08;
  stroke(context, view, lines, { name: "text", pixels: 1 });
}

/**
 * Marks cells with spots that stay visible at any zoom.
 * @param {Cell[]} cells
 * @param {string} name
 * @returns {Layer}
 */
export function spotsLayer(cells, name, opacity = 1) {
  return (context, { scale, tiling }) => {
    context.globalAlpha = opacity;
    context.fillStyle = colour(name);
    context.beginPath();
    for (const cell of cells)
      addOutline(context, tiling.centre(cell), tiling.corners, Math.max(0.76, 3 / scale));
    context.fill();
  };
}

/**
 * A route, which jumps at links and leaves by one edge where it wraps.
 * @param {Tiling} tiling
 * @param {{ waypoints: Cell[], links?: { at: number }[] }} route
 * @returns {Layer}
 */
export function routeLayer(tiling, { waypoints, links = [] }, size = 1) {
  const [walked, jumped] = [new Path2D(), new Path2D()];
  const entered = new Set(links.map(({ at }) => at));
  const [dx, dy] = tiling.middleOfUnit(size);
  /** @type {(path: Path2D, from: Cell, to: Cell) => void} */
  const addLeg = (path, from, to) => {
    const [[x0, y0], [x1, y1]] = [tiling.centre(from), tiling.centre(to)];
    path.moveTo(x0 + dx, y0 + dy);
    path.lineTo(x1 + dx, y1 + dy);
  };
  for (let i = 1; i < waypoints.length; i++) {
    const [from, to] = [waypoints[i - 1], waypoints[i]];
    const seen = entered.has(i - 1) ? to : tiling.seenFrom(from, to);
    addLeg(entered.has(i - 1) ? jumped : walked, from, seen);
    if (seen !== to) addLeg(walked, tiling.seenFrom(to, from), to);
  }
  return (context, view) => {
    stroke(context, view, walked, { name: "accent", pixels: 2.5, width: 0.2 });
    stroke(context, view, jumped, { name: "accent", pixels: 2, width: 0.1, dashed: true });
  };
}

/**
 * In the board's units: a marker is never too small to grab.
 * @param {number} scale
 */
export const markerRadius = (scale) => Math.max(0.45, 9 / scale);

/** @param {Place} place @param {string} name @param {string} letter @returns {Layer} */
export function markerLayer([x, y], name, letter = "") {
  return (context, { scale }) => {
    const radius = (letter ? markerRadius(scale) : Math.max(0.34, 2.5 / scale)) * scale;
    context.save();
    context.translate(x, y);
    context.scale(1 / scale, 1 / scale);
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    context.fillStyle = colour(name);
    context.fill();
    if (letter) {
      context.fillStyle = colour("on-accent");
      context.font = `bold ${radius * 1.25}px system-ui, sans-serif`;
      context.textAlign = "center";
      context.fillText(letter, 0, radius * 0.45);
    }
    context.restore();
  };
}

/**
 * A unit part of the way through a step. It does not glide along a link or across a seam.
 * @param {Tiling} tiling
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} share
 * @returns {Place}
 */
export function placeBetween(tiling, from, to, share) {
  const [[x0, y0], [x1, y1]] = [tiling.centre(from), tiling.centre(to)];
  const part = Math.hypot(x1 - x0, y1 - y0) < 1.5 ? share : Math.round(share);
  return [x0 + (x1 - x0) * part, y0 + (y1 - y0) * part];
}

/**
 * The ground that a unit covers.
 * @param {Cell} cell
 * @param {number} size
 * @param {string} name
 * @returns {Layer}
 */
export function footprintLayer(cell, size, name) {
  return (context, view) => {
    if (size === 1) return;
    const outline = new Path2D();
    addOutline(outline, view.tiling.centre(cell), view.tiling.footprint(size));
    stroke(context, view, outline, { name, pixels: 2 });
    context.globalAlpha = 0.25;
    context.fillStyle = colour(name);
    context.fill(outline);
  };
}

/**
 * A circle round a cell, for a zone or a range. It keeps to its floor, and goes on across a seam.
 * @param {Cell} cell
 * @param {number} radius
 * @param {string} name
 * @returns {Layer}
 */
export function circleLayer(cell, radius, name, opacity = 0) {
  return (context, view) => {
    const { tiling } = view;
    const [floor, circle] = [new Path2D(), new Path2D()];
    floor.rect(...tiling.cornerOf(cell[2] ?? 0), tiling.extent[0], tiling.extent[1]);
    context.clip(floor);
    for (const [x, y] of tiling.images(cell)) {
      circle.moveTo(x + radius, y);
      circle.arc(x, y, radius, 0, 2 * Math.PI);
    }
    stroke(context, view, circle, { name, pixels: 1.5, dashed: opacity === 0 });
    context.globalAlpha = opacity;
    context.fillStyle = colour(name);
    context.fill(circle);
  };
}

/** @param {Cell} cell @returns {Layer} */
export function cursorLayer(cell, name = "text") {
  return (context, view) => {
    const outline = new Path2D();
    addOutline(outline, view.tiling.centre(cell), view.tiling.corners, Math.max(1, 6 / view.scale));
    stroke(context, view, outline, { name, pixels: 1.5 });
  };
}
