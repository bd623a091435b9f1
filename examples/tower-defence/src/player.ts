// A player's end of the connection, for scripts: the demo and the test.
import { once } from "node:events";
import { WebSocket } from "ws";
import type { Command, ServerMessage, State } from "./protocol.js";

export class Player {
  /** The name of the match's fork in gridpath. */
  grid = "";
  /** Resolves to the last state once the server has closed the connection. */
  readonly finished: Promise<State | undefined>;
  readonly #socket: WebSocket;
  readonly #verdicts: ((refused?: string) => void)[] = [];
  #state?: State;

  private constructor(url: string, onState: (state: State) => void) {
    this.#socket = new WebSocket(url);
    this.#socket.on("message", (data: Buffer) => {
      const message = JSON.parse(data.toString()) as ServerMessage;
      if (message.type === "welcome") this.grid = message.grid;
      else if (message.type === "verdict") this.#verdicts.shift()?.(message.refused);
      else onState((this.#state = message));
    });
    this.finished = new Promise((resolve) => {
      this.#socket.on("close", () => {
        for (const settle of this.#verdicts.splice(0)) settle("disconnected");
        resolve(this.#state);
      });
    });
  }

  static async join(url: string, onState: (state: State) => void = () => {}): Promise<Player> {
    const player = new Player(url, onState);
    await Promise.race([once(player.#socket, "message"), player.finished]);
    return player;
  }

  /** Resolves to the reason for a refusal, or to nothing if the command was carried out. */
  send(command: Command): Promise<string | undefined> {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.resolve("disconnected");
    this.#socket.send(JSON.stringify(command));
    return new Promise((resolve) => this.#verdicts.push(resolve));
  }
}
