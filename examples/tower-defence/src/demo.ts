// A scripted player, with the match drawn in the terminal.
import type { Point } from "gridpath-client";
import { Player } from "./player.js";
import type { Command, State } from "./protocol.js";
import { ARENA, BASE, HERO_START, SPAWN } from "./rules.js";

const build = (x: number, y: number): Command => ({ type: "build", at: [x, y] });
const walkTo = (x: number, y: number): Command => ({
  type: "move",
  waypoints: [HERO_START, [x, y]],
});
const SCRIPT = [
  build(5, 4),
  build(5, 3),
  build(8, 4),
  walkTo(20, 8),
  walkTo(20, 6),
  build(10, 4),
  build(10, 5),
  build(17, 6),
  build(16, 2),
];
const TICKS_BETWEEN_COMMANDS = 20;

function picture({ wave, lives, gold, towers, creeps, heroes }: State): string {
  const cells = ARENA.rows.map((row) => [...row]);
  const mark = (symbol: string, points: Point[]) =>
    points.forEach(([x, y]) => (cells[y][x] = symbol));
  mark("S", [SPAWN]);
  mark("B", [BASE]);
  mark("T", towers);
  mark(
    "o",
    creeps.map(({ at }) => at),
  );
  mark("@", heroes);
  return [`wave ${wave}  lives ${lives}  gold ${gold}`, ...cells.map((row) => row.join(" "))].join(
    "\n",
  );
}

export async function playDemo(url: string): Promise<void> {
  const log: string[] = [];
  let onTick: (tick: number) => void = () => {};
  const player = await Player.join(`${url}/demo`, (state) => {
    onTick(state.tick);
    if (!process.stdout.isTTY) return;
    console.clear();
    console.log([picture(state), ...log].join("\n"));
  });
  const untilTick = (due: number) =>
    new Promise<void>((resolve) => (onTick = (tick) => tick >= due && resolve()));
  for (const [i, command] of SCRIPT.entries()) {
    await Promise.race([untilTick((i + 1) * TICKS_BETWEEN_COMMANDS), player.finished]);
    const refused = await player.send(command);
    log.push(`${JSON.stringify(command)} ${refused ? `refused: ${refused}` : "done"}`);
  }
  const last = await player.finished;
  if (!last || last.outcome === "playing") return; // It was interrupted.
  console.clear();
  console.log([picture(last), ...log, `The match is ${last.outcome}.`].join("\n"));
}
