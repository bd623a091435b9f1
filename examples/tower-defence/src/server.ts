// The game server. Players who connect to the same path share a match.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { Gridpath } from "gridpath-client";
import { WebSocketServer } from "ws";
import { Match } from "./match.js";
import { Referee, uploadArena } from "./referee.js";
import type { Rules } from "./rules.js";

export async function startGameServer(client: Gridpath, port: number, rules: Rules) {
  await uploadArena(client);
  const matches = new Map<string, Promise<Match>>();

  function matchAt(path: string): Promise<Match> {
    let match = matches.get(path);
    if (!match) {
      const forget = () => matches.delete(path);
      match = Referee.open(client, rules).then((referee) => new Match(referee, forget));
      match.catch(forget);
      matches.set(path, match);
    }
    return match;
  }

  const server = new WebSocketServer({ host: "127.0.0.1", port, maxPayload: 4096 });
  server.on("connection", (player, request) => {
    player.on("error", () => player.terminate());
    // Nothing is read from a player until their match is there to hear it.
    player.pause();
    matchAt(request.url ?? "/")
      .then((match) => match.join(player))
      .catch((error: unknown) => {
        console.error(`A match could not start: ${String(error)}`);
        player.close(1013, "try again later");
      })
      .finally(() => player.resume());
  });
  await once(server, "listening");

  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: async () => {
      server.close();
      await Promise.allSettled([...matches.values()].map(async (match) => (await match).end()));
    },
  };
}
