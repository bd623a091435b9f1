// The map and the numbers of the game.
import type { Point } from "gridpath-client";

export const ARENA = {
  rows: [
    "########################",
    "#.......#..............#",
    "#.......#...33....#....#",
    "#.......#...33....#....#",
    "#...........33....#....#",
    "#.......#.........#....#",
    "#.......#.........#....#",
    "#.......#..............#",
    "########################",
  ],
  legend: { T: "wall" as const },
  // A creep checks only the cell that it enters, which is enough with no diagonal steps.
  diagonal: "never" as const,
};
export const SPAWN: Point = [1, 4];
export const BASE: Point = [22, 4];
export const HERO_START: Point = [20, 1];

export const DEFAULT_RULES = {
  tickMs: 50,
  lives: 10,
  waves: 3,
  creepsPerWave: 8,
  ticksBetweenCreeps: 8,
  ticksBetweenWaves: 60,
  /** On ground of cost 1. */
  ticksPerCreepStep: 3,
  /** In the first wave. Each wave adds as much again. */
  creepHealth: 14,
  startingGold: 60,
  bounty: 3,
  towerPrice: 10,
  towerRange: 2,
  /** The cost that a hero may walk for each tick, and the most that it may save up. */
  heroSpeed: 0.5,
  heroMaxMove: 12,
};
export type Rules = typeof DEFAULT_RULES;
