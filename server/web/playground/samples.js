// Maps to start from, made from fixed noise so that they are the same on every visit.
/** @import { Point } from "gridpath-client" */

/** @typedef {{ title: string, start: Point, goal: Point, upload: () => object }} Sample */

/**
 * A number in [0, 1) that depends only on the cell.
 * @param {number} x
 * @param {number} y
 */
function hash(x, y) {
  let bits = Math.imul(x, 374761393) + Math.imul(y, 668265263);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Smooth hills in [0, 1), about `span` cells across.
 * @param {number} x
 * @param {number} y
 * @param {number} span
 */
function hills(x, y, span) {
  const [column, row] = [Math.floor(x / span), Math.floor(y / span)];
  /** @type {(from: number, to: number, t: number) => number} */
  const ease = (from, to, t) => from + (to - from) * t * t * (3 - 2 * t);
  const along = (/** @type {number} */ r) =>
    ease(hash(column, r), hash(column + 1, r), x / span - column);
  return ease(along(row), along(row + 1), y / span - row);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => string} symbolAt
 */
function draw(width, height, symbolAt) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => symbolAt(x, y)).join(""),
  );
}

/**
 * Rooms with a door in most walls.
 * @param {number} x
 * @param {number} y
 */
function ruins(x, y) {
  const [column, row] = [Math.floor(x / 12), Math.floor(y / 12)];
  const isDoor = (/** @type {number} */ offset, /** @type {number} */ luck) =>
    luck < 0.72 && Math.abs(offset - 2.5 - Math.floor(luck * 11)) < 1;
  if (x % 12 === 0) return x > 0 && x < 84 && isDoor(y % 12, hash(column, row + 7)) ? "." : "#";
  if (y % 12 === 0) return y > 0 && y < 60 && isDoor(x % 12, hash(column + 31, row)) ? "." : "#";
  return hills(x, y, 3) > 0.84 ? "#" : ".";
}

/**
 * A road, and a river with a bridge, through woods and crags.
 * @param {number} x
 * @param {number} y
 */
function valley(x, y) {
  if (Math.abs(y - 14 - 7 * Math.sin(x / 11)) < 1.2) return "R";
  if (Math.abs(x - 44 - 6 * Math.sin(y / 7)) < 2.5) return "W";
  const height = hills(x + 40, y, 7);
  return height > 0.8 ? "#" : height > 0.58 ? "F" : ".";
}

/**
 * Each room opens up or left, which joins them all with no loop.
 * @param {number} x
 * @param {number} y
 */
function maze(x, y) {
  if (x === 0 || y === 0 || x === 60 || y === 40 || (x % 2 === 0 && y % 2 === 0)) return "#";
  const opensLeft = (/** @type {number} */ roomX, /** @type {number} */ roomY) =>
    roomY === 1 || (roomX > 1 && hash(roomX, roomY) < 0.5);
  if (x % 2 === 0) return opensLeft(x + 1, y) ? "." : "#";
  if (y % 2 === 0) return opensLeft(x, y + 1) ? "#" : ".";
  return ".";
}

/** @param {number} x @param {number} y */
function lane(x, y) {
  if (x === 0 || y === 0 || x === 26 || y === 16) return "#";
  return (x === 9 && y < 13) || (x === 17 && y > 2) ? "#" : ".";
}

/** @param {number} x @param {number} y */
function highlands(x, y) {
  return 0.65 * hills(x, y, 56) + 0.35 * hills(x, y, 13) > 0.6 ? "#" : ".";
}

const VALLEY_LEGEND = { R: 0.5, F: 3, W: 9 };

/** @type {Record<string, Sample>} */
export const SAMPLES = {
  ruins: {
    title: "Ruins",
    start: [7, 43],
    goal: [78, 6],
    upload: () => ({ rows: draw(85, 61, ruins), diagonal: "no_corners" }),
  },
  valley: {
    title: "Valley, with costs",
    start: [6, 44],
    goal: [78, 46],
    upload: () => ({ rows: draw(85, 56, valley), diagonal: "no_corners", legend: VALLEY_LEGEND }),
  },
  maze: {
    title: "Maze",
    start: [1, 39],
    goal: [59, 39],
    upload: () => ({ rows: draw(61, 41, maze) }),
  },
  lane: {
    title: "Tower-defence lane",
    start: [2, 8],
    goal: [24, 8],
    upload: () => ({ rows: draw(27, 17, lane) }),
  },
  highlands: {
    title: "Highlands, 1024 × 1024",
    start: [60, 960],
    goal: [960, 60],
    upload: () => ({ rows: draw(1024, 1024, highlands), diagonal: "no_corners" }),
  },
};
