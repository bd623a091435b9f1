// The page's copy of a grid's cells, for drawing. The server alone searches them.
/** @import { Point, Summary } from "gridpath-client" */

/**
 * A wall costs Infinity.
 * @typedef {{ symbol: string, cost: number }} Terrain
 */
/** @typedef {{ rows?: string[], cells?: (string | number)[][] }} Export */

export class Cells {
  /**
   * The terrains that the cells have held.
   * @type {Terrain[]}
   */
  terrains = [];
  /** @type {Map<string, number>} */
  #indexOfSymbol = new Map();

  /** @param {Summary} summary @param {Export} exported */
  constructor(summary, exported) {
    this.width = summary.width;
    this.height = summary.height;
    /** An index into `terrains` for each cell, row by row. */
    this.terrainIndex = new Uint16Array(this.width * this.height);
    let cell = 0;
    for (const row of exported.rows ?? exported.cells ?? []) {
      for (const symbol of row) this.terrainIndex[cell++] = this.#intern(symbol, summary.legend);
    }
  }

  /** @param {Point} point */
  contains([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {Point} point */
  terrainAt([x, y]) {
    return this.terrains[this.terrainIndex[y * this.width + x]];
  }

  /** @param {Point} point */
  isWall(point) {
    return this.terrainAt(point).cost === Infinity;
  }

  /** @param {Point} point @param {string | number} symbol @param {Summary["legend"]} legend */
  set([x, y], symbol, legend) {
    this.terrainIndex[y * this.width + x] = this.#intern(symbol, legend);
  }

  /** @param {string | number} given @param {Summary["legend"]} legend */
  #intern(given, legend) {
    const symbol = String(given);
    let index = this.#indexOfSymbol.get(symbol);
    if (index === undefined) {
      const meaning = Object.hasOwn(legend, symbol) ? legend[symbol] : symbol;
      const cost = meaning === "wall" ? Infinity : meaning === "open" ? 1 : Number(meaning);
      index = this.terrains.push({ symbol, cost }) - 1;
      this.#indexOfSymbol.set(symbol, index);
    }
    return index;
  }
}

/** @param {Terrain} terrain */
export function describeTerrain({ symbol, cost }) {
  const meaning = cost === Infinity ? "wall" : `cost ${cost}`;
  return symbol === "wall" || symbol === "open" ? `painted ${meaning}` : `“${symbol}” ${meaning}`;
}

/** @param {Point} a @param {Point} b */
export const samePoint = (a, b) => a[0] === b[0] && a[1] === b[1];
