// Runs `gridpath serve` as a child process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Resolves once it is listening. */
export async function launchGridpath(program: string, flags: string[]) {
  const child = spawn(program, ["serve", "--log-level", "error", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const ready = once(createInterface(child.stdout), "line");
  const [line] = (await Promise.race([ready, exited])) as unknown[];
  if (typeof line !== "string" || !line.startsWith("listening on "))
    throw new Error(`${program} did not start`);
  return {
    url: line.slice("listening on ".length),
    stop: async (signal: NodeJS.Signals = "SIGTERM") => {
      child.kill(signal);
      await exited;
    },
  };
}
