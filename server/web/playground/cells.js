// The page's copy of a grid at one version, for drawing. The server alone searches it.
/** @import { Barrier, Cell, Export, Legend, Link, Patch } from "./types.js" */
import { Tiling } from "./tiling.js";

/**
 * A wall costs Infinity.
 * @typedef {{ symbol: string, cost: number }} Terrain
 */

/** A tower is a terrain whose name goes on with that of the ground under it. */
export const TOWER = "tower on ";

/** @param {Cell} from @param {Cell} to */
const stepKey = (from, to) => `${String(from)} ${String(to)}`;

export class Cells {
  /**
   * The terrains that the cells have held.
   * @type {Terrain[]}
   */
  terrains = [];
  /** @type {Map<string, Link>} */
  links = new Map();
  /**
   * The steps that barriers stop, each from its first cell to its second.
   * @type {Map<string, Cell[]>}
   */
  barredSteps = new Map();
  /** @type {Map<string, number>} */
  #indexOfSymbol = new Map();
  /** @type {Map<string, Legend[string]>} */
  legend = new Map();
  /** The export's fields, but for its cells. */
  #fields;

  /** @param {Export} exported */
  constructor(exported) {
    this.tiling = new Tiling(exported);
    this.diagonal = exported.diagonal;
    this.#fields = { ...exported, rows: undefined, cells: undefined, floors: undefined };
    /** An index into `terrains` for each cell, in the tiling's order. */
    this.terrainIndex = new Uint16Array(this.tiling.count);
    this.apply({ legend: exported.legend, links: exported.links, barriers: exported.barriers });
    let cell = 0;
    for (const sheet of exported.floors ?? [exported]) {
      for (const row of sheet.rows ?? sheet.cells ?? []) {
        for (const symbol of row) this.terrainIndex[cell++] = this.#intern(symbol);
      }
    }
  }

  /** @param {number[]} cell */
  terrainAt(cell) {
    return this.terrains[this.terrainIndex[this.tiling.indexOf(cell)]];
  }

  /** @param {number[]} cell */
  isWall(cell) {
    return this.terrainAt(cell).cost === Infinity;
  }

  /** @param {Cell} from @param {Cell} to */
  isBarred(from, to) {
    return this.barredSteps.has(stepKey(from, to));
  }

  /** How many cells hold each terrain. */
  counts() {
    const counts = new Uint32Array(this.terrains.length);
    for (const index of this.terrainIndex) counts[index]++;
    return counts;
  }

  /**
   * Makes the next version, from a change in the grid's history.
   * @param {Patch} patch
   * @returns {number[] | undefined} The indices of the cells that it set, if no others look different.
   */
  apply({ legend = {}, edits = [], ...passages }) {
    let repriced = false;
    for (const [symbol, meaning] of Object.entries(legend)) {
      this.legend.set(symbol, meaning);
      const known = this.#indexOfSymbol.get(symbol);
      if (known !== undefined) this.terrains[known].cost = this.#costOf(symbol);
      repriced ||= known !== undefined;
    }
    for (const id of passages.remove_links ?? []) this.links.delete(id);
    for (const link of passages.links ?? []) this.links.set(link.id, link);
    for (const step of stepsOf(passages.remove_barriers)) this.barredSteps.delete(stepKey(...step));
    for (const step of stepsOf(passages.barriers)) this.barredSteps.set(stepKey(...step), step);
    const set = edits.flatMap((edit) => this.#edit(edit));
    return repriced ? undefined : set;
  }

  /**
   * An upload that makes this version again. It needs no server, which may have lost the grid.
   * @returns {Export}
   */
  toUpload() {
    const { width, height, floors, hasFloors } = this.tiling;
    const symbols = this.terrains.map(({ symbol }) => symbol);
    const isText = symbols.every((symbol) => [...symbol].length === 1);
    const row = (/** @type {number} */ y) =>
      Array.from(this.terrainIndex.subarray(y * width, (y + 1) * width), (i) => symbols[i]);
    const sheets = Array.from({ length: floors }, (_, floor) => {
      const ys = Array.from({ length: height }, (_, y) => floor * height + y);
      return isText ? { rows: ys.map((y) => row(y).join("")) } : { cells: ys.map(row) };
    });
    const barriers = [...this.barredSteps.values()]
      .map(([from, to]) => ({ between: [from, to], one_way: !this.isBarred(to, from) }))
      .filter(({ between: [from, to], one_way }) => one_way || String(from) < String(to));
    return {
      ...this.#fields,
      ...(hasFloors ? { floors: sheets } : sheets[0]),
      legend: Object.fromEntries(this.legend),
      terrains: [...new Set([...this.#fields.terrains, ...this.legend.keys()])],
      links: [...this.links.values()],
      barriers: /** @type {Barrier[]} */ (barriers),
    };
  }

  /** @param {NonNullable<Patch["edits"]>[number]} edit */
  #edit({ at = [0, 0], rect, rows, to = "" }) {
    const stamp = rows?.map((row) => [...row]);
    const [across, down] = [stamp?.[0].length ?? 1, stamp?.length ?? 1];
    const [left, top, width, height, floor] = rect ?? [at[0], at[1], across, down, at[2] ?? 0];
    const set = [];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const index = this.tiling.indexOf([left + x, top + y, floor ?? 0]);
        this.terrainIndex[index] = this.#intern(stamp?.[y][x] ?? to);
        set.push(index);
      }
    }
    return set;
  }

  /** @param {string} symbol */
  #costOf(symbol) {
    const meaning = this.legend.get(symbol);
    return meaning === "wall" ? Infinity : Number(meaning);
  }

  /** @param {string | number} given */
  #intern(given) {
    const symbol = String(given);
    let index = this.#indexOfSymbol.get(symbol);
    if (index === undefined) {
      index = this.terrains.push({ symbol, cost: this.#costOf(symbol) }) - 1;
      this.#indexOfSymbol.set(symbol, index);
    }
    return index;
  }
}

/** @param {Barrier[]} barriers @returns {[Cell, Cell][]} */
function stepsOf(barriers = []) {
  return barriers.flatMap(({ between: [a, b], one_way }) =>
    /** @type {[Cell, Cell][]} */ ([
      [a, b],
      [b, a],
    ]).slice(0, one_way ? 1 : 2),
  );
}

/** @param {Terrain} terrain */
export const isTower = ({ symbol, cost }) => symbol.startsWith(TOWER) && cost === Infinity;

/** @param {Terrain} terrain */
export function describeTerrain(terrain) {
  if (isTower(terrain)) return "tower";
  return `“${terrain.symbol}” ${terrain.cost === Infinity ? "wall" : `cost ${terrain.cost}`}`;
}
