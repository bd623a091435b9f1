// Judges players' commands against the match's own fork of the map. Every use of gridpath is here.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Grid, type Gridpath, GridpathError, type Point } from "gridpath-client";
import type { Command } from "./protocol.js";
import { ARENA, BASE, type Rules, SPAWN } from "./rules.js";
import { type Hero, World, samePoint } from "./world.js";

const BASE_GRID = "td-arena";
/** Clears away the fork of a match whose server crashed. */
const FORK_TTL_S = 3600;
const RETRY_MS = 100;

export async function uploadArena(client: Gridpath): Promise<void> {
  await client.upload(BASE_GRID, ARENA);
}

/** Each judgement resolves to the reason for a refusal, or to nothing if the command was carried out. */
export class Referee {
  #lastJudgement: Promise<unknown> = Promise.resolve();
  #closed = false;

  private constructor(
    private readonly client: Gridpath,
    readonly grid: Grid,
    readonly world: World,
  ) {}

  static async open(client: Gridpath, rules: Rules): Promise<Referee> {
    const grid = client.grid(`td-match-${randomUUID()}`);
    await client.upload(grid.name, { from: BASE_GRID }, { ttl_s: FORK_TTL_S });
    const { directions } = await grid.flowField({ goals: [BASE] });
    return new Referee(client, grid, new World(rules, directions));
  }

  /** One command at a time, so that no tower goes up between checking a move and making it. */
  judge(hero: Hero, command: Command): Promise<string | undefined> {
    const judgement = this.#lastJudgement
      .then(() => {
        if (command.type === "move") return this.#move(hero, command.waypoints);
        return command.type === "build" ? this.#build(command.at) : this.#sell(command.at);
      })
      .catch((error: unknown) => {
        if (error instanceof GridpathError) return error.code;
        throw error;
      });
    this.#lastJudgement = judgement;
    return judgement;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.client.delete(this.grid.name);
  }

  async #build(at: Point): Promise<string | undefined> {
    const { world } = this;
    const walkers = [...world.creeps, ...world.heroes].map((unit) => unit.at);
    const ground = ARENA.rows[at[1]]?.[at[0]] ?? "#";
    if (ground === "#" || world.hasTower(at)) return "not_open";
    if ([SPAWN, ...walkers].some((cell) => samePoint(cell, at))) return "occupied";
    if (world.gold < world.rules.towerPrice) return "no_gold";

    // Creeps walk on meanwhile, but not through `at`, so each stays as connected as it is now.
    const keep_connected = [SPAWN, ...walkers].map((from) => ({ from, to: BASE }));
    world.reserved = at;
    try {
      await this.#untilAnswered(() => this.grid.edit({ edits: [{ at, to: "T" }], keep_connected }));
    } finally {
      world.reserved = undefined;
    }
    world.towers.push(at);
    world.gold -= world.rules.towerPrice;
    await this.#refreshFlowField();
  }

  async #sell(at: Point): Promise<string | undefined> {
    const { world } = this;
    if (!world.hasTower(at)) return "no_tower";
    await this.#untilAnswered(() => this.grid.edit({ edits: [{ at, to: "original" }] }));
    world.towers = world.towers.filter((tower) => !samePoint(tower, at));
    world.gold += world.rules.towerPrice / 2;
    await this.#refreshFlowField();
  }

  async #move(hero: Hero, waypoints: Point[]): Promise<string | undefined> {
    if (!samePoint(waypoints[0], hero.at)) return "not_there";
    const check = await this.#untilAnswered(() =>
      this.grid.validate({ waypoints, max_cost: hero.stamina }),
    );
    if (!check.valid) return check.reason ?? "invalid";
    hero.at = waypoints[waypoints.length - 1];
    hero.stamina -= check.cost ?? 0;
  }

  async #refreshFlowField(): Promise<void> {
    const field = await this.#untilAnswered(() => this.grid.flowField({ goals: [BASE] }));
    this.world.directions = field.directions;
  }

  /**
   * Rides out a restart. The client will not repeat an edit that may have been applied, but ours
   * set a cell to a value while nothing else edits the fork, so a second time does no harm.
   */
  async #untilAnswered<Answer>(call: () => Promise<Answer>): Promise<Answer> {
    for (;;) {
      try {
        return await call();
      } catch (error) {
        if (this.#closed || !(error instanceof GridpathError && error.transient)) throw error;
        await sleep(RETRY_MS);
      }
    }
  }
}
