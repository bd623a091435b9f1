// Where each cell of a grid lies on the board: squares, hexes or diamonds, with floors side by side.
/** @import { Cell, Export, Place } from "./types.js" */

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const ROOT_3 = Math.sqrt(3);
const HALF_ROOT_2 = Math.SQRT1_2;

/**
 * For layouts of rows: from one cell to the next on each axis, and a cell's corners.
 * @type {Record<string, { pitch: Place, corners: Place[] }>}
 */
const SHAPES = {
  square: { pitch: [1, 1], corners: cornersOf(4, HALF_ROOT_2, 1 / 8) },
  hex: { pitch: [1, ROOT_3 / 2], corners: cornersOf(6, 1 / ROOT_3, 1 / 4) },
  staggered: { pitch: [2 * HALF_ROOT_2, HALF_ROOT_2], corners: cornersOf(4, HALF_ROOT_2, 0) },
};

/** @param {number} count @param {number} radius @param {number} turn @returns {Place[]} */
function cornersOf(count, radius, turn) {
  return Array.from({ length: count }, (_, i) => {
    const angle = 2 * Math.PI * (turn + i / count);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** @param {Place} a @param {Place} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {number[]} a @param {number[]} b */
export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1] && (a[2] ?? 0) === (b[2] ?? 0);

/** @param {number} value @param {number} period */
const modulo = (value, period) => ((value % period) + period) % period;

export class Tiling {
  /** @param {Export} grid */
  constructor({ width, height, layout = "square", wrap, top_left = [0, 0], floors }) {
    const [kind, pushed, axis] = layout.split("-");
    /** @type {(place: Place) => Place} */
    const turned = ([x, y]) => (axis === "q" ? [y, x] : [x, y]);
    this.kind = kind;
    this.width = width;
    this.height = height;
    this.left = top_left[0];
    this.top = top_left[1];
    this.hasFloors = floors !== undefined;
    this.floors = floors?.length ?? 1;
    this.wraps = [wrap?.includes("x"), wrap?.includes("y")];
    this.pitch = turned(SHAPES[kind].pitch);
    this.corners = SHAPES[kind].corners.map(turned);
    /** How far a pushed row or column lies from where it would be. */
    this.push = turned([pushed ? SHAPES[kind].pitch[0] / 2 : 0, 0]);
    this.pushedParity = pushed === "odd" ? 1 : 0;
    /** Of one floor, from the box of its first cell. */
    this.extent = [width * this.pitch[0] + this.push[0], height * this.pitch[1] + this.push[1]];
    this.gap = Math.max(2, 0.08 * Math.max(...this.extent));
    const squarest = Math.sqrt((1.5 * this.floors * this.extent[1]) / this.extent[0]);
    this.floorsAcross = Math.min(this.floors, Math.max(1, Math.round(squarest)));
    this.size = {
      width: this.floorsAcross * (this.extent[0] + this.gap) - this.gap,
      height: Math.ceil(this.floors / this.floorsAcross) * (this.extent[1] + this.gap) - this.gap,
    };
  }

  get count() {
    return this.width * this.height * this.floors;
  }

  /** @param {number} x @param {number} y @param {number} floor @returns {Cell} */
  cell(x, y, floor = 0) {
    return this.hasFloors ? [x, y, floor] : [x, y];
  }

  /** @param {number[]} cell */
  contains([x, y, floor = 0]) {
    const within = (/** @type {number} */ value, /** @type {number} */ size) =>
      Number.isInteger(value) && value >= 0 && value < size;
    return (
      within(x - this.left, this.width) &&
      within(y - this.top, this.height) &&
      within(floor, this.floors)
    );
  }

  /**
   * Row by row, and floor by floor.
   * @param {number[]} cell
   */
  indexOf([x, y, floor = 0]) {
    return (floor * this.height + y - this.top) * this.width + x - this.left;
  }

  /** @param {number} floor @returns {Place} */
  cornerOf(floor) {
    return [
      (floor % this.floorsAcross) * (this.extent[0] + this.gap),
      Math.floor(floor / this.floorsAcross) * (this.extent[1] + this.gap),
    ];
  }

  /** @param {number[]} cell @returns {Place} */
  centre([x, y, floor = 0]) {
    const [left, top] = this.cornerOf(floor);
    const pushed = Number(((this.push[0] ? y : x) & 1) === this.pushedParity);
    return [
      left + (x - this.left + 0.5) * this.pitch[0] + pushed * this.push[0],
      top + (y - this.top + 0.5) * this.pitch[1] + pushed * this.push[1],
    ];
  }

  /**
   * The cell under a place. It may lie off the map, beside the nearest floor.
   * @param {Place} place
   */
  cellAt(place, floor = this.#floorAt(place)) {
    const [left, top] = this.cornerOf(floor);
    const x = this.left + Math.floor((place[0] - left) / this.pitch[0]);
    const y = this.top + Math.floor((place[1] - top) / this.pitch[1]);
    return this.nearest(this.#around([x, y, floor]), place);
  }

  /** @param {Cell[]} cells @param {Place} place */
  nearest(cells, place) {
    const away = (/** @type {Cell} */ cell) => distance(this.centre(cell), place);
    return cells.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
  }

  /**
   * Those that share an edge with the cell, on the map or off it.
   * @param {Cell} cell
   */
  neighbours(cell) {
    const middle = this.centre(cell);
    return this.#around(cell).filter(
      (other) => Math.abs(distance(this.centre(other), middle) - 1) < 0.01,
    );
  }

  /**
   * The cell of the map that one beyond a seam stands for.
   * @param {Cell} cell
   */
  wrapped([x, y, floor]) {
    return this.cell(
      this.wraps[0] ? this.left + modulo(x - this.left, this.width) : x,
      this.wraps[1] ? this.top + modulo(y - this.top, this.height) : y,
      floor,
    );
  }

  /**
   * A cell's centre, and the places beyond the seams that stand for it.
   * @param {Cell} cell
   * @returns {Place[]}
   */
  images(cell) {
    const [xs, ys] = this.centre(cell).map((middle, axis) => {
      const period = [this.width, this.height][axis] * this.pitch[axis];
      return this.wraps[axis] ? [middle, middle - period, middle + period] : [middle];
    });
    return xs.flatMap((x) => ys.map((y) => /** @type {Place} */ ([x, y])));
  }

  /**
   * `to` as `from` sees it: beyond a seam, if one step across that leads there.
   * @param {Cell} from
   * @param {Cell} to
   */
  seenFrom(from, to) {
    const [here, there] = [this.centre(from), this.centre(to)];
    if (!this.wraps.includes(true) || distance(here, there) < 1.5) return to;
    const isStep = (/** @type {Cell} */ cell) =>
      sameCell(this.wrapped(cell), to) && distance(this.centre(cell), here) < 1.5;
    return this.#around(from, 2).find(isStep) ?? to;
  }

  /**
   * The outline of a unit of size 2 or more, from the centre of its position.
   * @param {number} size
   * @returns {Place[]}
   */
  footprint(size) {
    if (this.kind === "hex") return cornersOf(6, size - 0.4, this.push[0] ? 0 : 1 / 4);
    const [dx, dy] = this.middleOfUnit(size);
    return this.corners.map(([x, y]) => [dx + x * size, dy + y * size]);
  }

  /** @param {number} size @returns {Place} */
  middleOfUnit(size) {
    if (this.kind === "hex") return [0, 0];
    return this.kind === "square"
      ? [(size - 1) / 2, (size - 1) / 2]
      : [0, (size - 1) * HALF_ROOT_2];
  }

  /**
   * Visits the cells that may show in a box of the board.
   * @param {Box} box
   * @param {(cell: Cell) => void} visit
   */
  forEachIn({ left, top, right, bottom }, visit) {
    for (let floor = 0; floor < this.floors; floor++) {
      const [x0, y0] = this.cornerOf(floor);
      const firstX = Math.max(0, Math.floor((left - x0) / this.pitch[0]) - 1);
      const firstY = Math.max(0, Math.floor((top - y0) / this.pitch[1]) - 1);
      const endX = Math.min(this.width, (right - x0) / this.pitch[0] + 1);
      const endY = Math.min(this.height, (bottom - y0) / this.pitch[1] + 1);
      for (let y = firstY; y < endY; y++) {
        for (let x = firstX; x < endX; x++) visit(this.cell(this.left + x, this.top + y, floor));
      }
    }
  }

  /** @param {Place} place */
  #floorAt([x, y]) {
    const slot = (/** @type {number} */ value, /** @type {number} */ extent) =>
      Math.max(0, Math.floor((value + this.gap / 2) / (extent + this.gap)));
    const column = Math.min(slot(x, this.extent[0]), this.floorsAcross - 1);
    return Math.min(slot(y, this.extent[1]) * this.floorsAcross + column, this.floors - 1);
  }

  /** @param {number[]} cell */
  #around([x, y, floor], reach = 1) {
    const cells = [];
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) cells.push(this.cell(x + dx, y + dy, floor));
    }
    return cells;
  }
}
