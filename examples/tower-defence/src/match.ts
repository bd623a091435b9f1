// One match: its players' sockets, and the fixed tick.
import type { WebSocket } from "ws";
import { type ServerMessage, parseCommand } from "./protocol.js";
import type { Referee } from "./referee.js";
import { ARENA, HERO_START } from "./rules.js";
import type { Hero } from "./world.js";

const MAX_WAITING_COMMANDS = 32;
const MAX_UNSENT_BYTES = 1 << 20;

function tell(player: WebSocket, message: ServerMessage): void {
  if (player.bufferedAmount > MAX_UNSENT_BYTES) player.terminate();
  else player.send(JSON.stringify(message));
}

export class Match {
  readonly #players = new Set<WebSocket>();
  readonly #began = performance.now();
  #timer?: NodeJS.Timeout;
  #ending?: Promise<void>;

  constructor(
    private readonly referee: Referee,
    private readonly onEnd: () => void,
  ) {
    this.#scheduleTick();
  }

  join(player: WebSocket): void {
    const { world, grid } = this.referee;
    const hero: Hero = { at: HERO_START, stamina: 0 };
    this.#players.add(player);
    world.heroes.add(hero);
    tell(player, { type: "welcome", grid: grid.name, rows: ARENA.rows, hero: hero.at });

    let waiting = 0;
    player.on("message", (data: Buffer) => {
      const command = parseCommand(data.toString());
      if (!command) return player.close(1008, "not a command");
      if (++waiting > MAX_WAITING_COMMANDS) return player.close(1008, "too many commands");
      void this.referee.judge(hero, command).then((refused) => {
        waiting--;
        tell(player, { type: "verdict", refused });
      });
    });
    player.on("close", () => {
      this.#players.delete(player);
      world.heroes.delete(hero);
      if (this.#players.size === 0) void this.end();
    });
  }

  end(): Promise<void> {
    return (this.#ending ??= this.#end());
  }

  async #end(): Promise<void> {
    clearTimeout(this.#timer);
    this.onEnd();
    await this.referee.close().catch((error: unknown) => {
      console.warn(`${this.referee.grid.name} is left to expire: ${String(error)}`);
    });
    for (const player of this.#players) player.close(1000, "the match is over");
  }

  /** Each tick is due at a multiple of the interval, so a late one does not delay the rest. */
  #scheduleTick(): void {
    const { tick, rules } = this.referee.world;
    const due = this.#began + (tick + 1) * rules.tickMs;
    this.#timer = setTimeout(() => this.#tick(), Math.max(0, due - performance.now()));
  }

  #tick(): void {
    this.referee.world.step();
    const state = this.referee.world.state();
    for (const player of this.#players) tell(player, state);
    if (state.outcome === "playing") this.#scheduleTick();
    else void this.end();
  }
}
