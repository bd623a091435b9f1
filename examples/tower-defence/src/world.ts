// The simulation of one match. A tick is plain computation: it never waits for gridpath.
import type { Point } from "gridpath-client";
import type { State } from "./protocol.js";
import { ARENA, BASE, type Rules, SPAWN } from "./rules.js";

export interface Hero {
  at: Point;
  /** The cost that it may walk now. */
  stamina: number;
}

interface Creep {
  id: number;
  at: Point;
  health: number;
  nextStepTick: number;
}

/** A flow field's keypad digits. 5 (the base) and 0 (no way) have no step. */
const STEPS: Record<string, Point | undefined> = { 8: [0, -1], 2: [0, 1], 4: [-1, 0], 6: [1, 0] };

export const samePoint = (a: Point, b: Point) => a[0] === b[0] && a[1] === b[1];

export class World {
  tick = 0;
  lives: number;
  gold: number;
  creeps: Creep[] = [];
  towers: Point[] = [];
  readonly heroes = new Set<Hero>();
  /** A cell that may be a wall by now, since gridpath has been asked for a tower there. */
  reserved?: Point;
  #spawned = 0;
  #nextSpawnTick: number;

  /** `directions` is the flow field to the base. */
  constructor(
    readonly rules: Rules,
    public directions: string[],
  ) {
    this.lives = rules.lives;
    this.gold = rules.startingGold;
    this.#nextSpawnTick = rules.ticksBetweenWaves;
  }

  step(): void {
    this.tick++;
    this.#spawn();
    for (const creep of this.creeps) this.#walk(creep);
    for (const tower of this.towers) this.#shoot(tower);
    for (const hero of this.heroes) {
      hero.stamina = Math.min(this.rules.heroMaxMove, hero.stamina + this.rules.heroSpeed);
    }
    const alive = this.creeps.filter(({ health }) => health > 0);
    this.gold += this.rules.bounty * (this.creeps.length - alive.length);
    this.creeps = alive.filter(({ at }) => !samePoint(at, BASE));
    this.lives -= alive.length - this.creeps.length;
  }

  hasTower(cell: Point): boolean {
    return this.towers.some((tower) => samePoint(tower, cell));
  }

  state(): State {
    const { tick, lives, gold, towers } = this;
    const cleared = this.#allSpawned && this.creeps.length === 0;
    return {
      type: "state",
      tick,
      wave: this.#wave,
      lives,
      gold,
      outcome: lives <= 0 ? "lost" : cleared ? "won" : "playing",
      creeps: this.creeps.map(({ id, at, health }) => ({ id, at, health })),
      towers,
      heroes: [...this.heroes].map(({ at }) => at),
    };
  }

  get #wave(): number {
    return Math.ceil(this.#spawned / this.rules.creepsPerWave);
  }

  get #allSpawned(): boolean {
    return this.#spawned === this.rules.waves * this.rules.creepsPerWave;
  }

  #spawn(): void {
    if (this.#allSpawned || this.tick < this.#nextSpawnTick) return;
    const { creepsPerWave, creepHealth, ticksBetweenCreeps, ticksBetweenWaves, ticksPerCreepStep } =
      this.rules;
    const id = ++this.#spawned;
    this.creeps.push({
      id,
      at: SPAWN,
      health: creepHealth * this.#wave,
      nextStepTick: this.tick + ticksPerCreepStep,
    });
    this.#nextSpawnTick =
      this.tick + (id % creepsPerWave === 0 ? ticksBetweenWaves : ticksBetweenCreeps);
  }

  #walk(creep: Creep): void {
    const [x, y] = creep.at;
    const step = STEPS[this.directions[y][x]];
    if (!step || this.tick < creep.nextStepTick) return;
    const next: Point = [x + step[0], y + step[1]];
    // The field may be older than a tower. The creep then waits for the new one.
    if (this.hasTower(next) || (this.reserved && samePoint(this.reserved, next))) return;
    creep.at = next;
    const cost = Number(ARENA.rows[next[1]][next[0]]) || 1;
    creep.nextStepTick = this.tick + cost * this.rules.ticksPerCreepStep;
  }

  #shoot([x, y]: Point): void {
    const target = this.creeps.find(
      ({ at }) => Math.hypot(at[0] - x, at[1] - y) <= this.rules.towerRange,
    );
    if (target) target.health--;
  }
}
