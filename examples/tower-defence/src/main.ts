// Starts the game server, and a gridpath of its own unless GRIDPATH_URL names one.
import { once } from "node:events";
import { parseArgs } from "node:util";
import { Gridpath } from "gridpath-client";
import { playDemo } from "./demo.js";
import { launchGridpath } from "./launch.js";
import { DEFAULT_RULES } from "./rules.js";
import { startGameServer } from "./server.js";

function readFlags() {
  try {
    const { values } = parseArgs({
      options: {
        demo: { type: "boolean", default: false },
        port: { type: "string", default: "8090" },
        "tick-ms": { type: "string", default: String(DEFAULT_RULES.tickMs) },
      },
    });
    if (!(Number(values["tick-ms"]) > 0)) throw new Error("--tick-ms must be a number above 0");
    return values;
  } catch (error) {
    console.error(`${(error as Error).message}\nUsage: run [--demo] [--port N] [--tick-ms N]`);
    process.exit(2);
  }
}

const flags = readFlags();
const rules = { ...DEFAULT_RULES, tickMs: Number(flags["tick-ms"]) };

const { GRIDPATH_URL, GRIDPATH_TOKEN, GRIDPATH_BIN = "gridpath" } = process.env;
const own = GRIDPATH_URL
  ? undefined
  : await launchGridpath(GRIDPATH_BIN, ["--port", "0", "--store", "memory"]);
try {
  const url = own?.url ?? GRIDPATH_URL;
  const game = await startGameServer(
    new Gridpath({ url, token: GRIDPATH_TOKEN }),
    Number(flags.port),
    rules,
  );
  console.log(`tower defence on ${game.url}/MATCH, playground on ${url}`);
  const interrupted = [once(process, "SIGINT"), once(process, "SIGTERM")];
  await Promise.race(flags.demo ? [...interrupted, playDemo(game.url)] : interrupted);
  await game.close();
} finally {
  await own?.stop();
}
