// What players and the game server say to each other, as JSON over a WebSocket.
import type { Point } from "gridpath-client";

export type Command = { type: "build" | "sell"; at: Point } | { type: "move"; waypoints: Point[] };

export interface State {
  type: "state";
  tick: number;
  wave: number;
  lives: number;
  gold: number;
  outcome: "playing" | "won" | "lost";
  creeps: { id: number; at: Point; health: number }[];
  towers: Point[];
  heroes: Point[];
}

/** One for each command, in order. `refused` is the reason, if it was. */
export interface Verdict {
  type: "verdict";
  refused?: string;
}

export type ServerMessage =
  { type: "welcome"; grid: string; rows: string[]; hero: Point } | State | Verdict;

const isPoint = (value: unknown): value is Point =>
  Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);

/** Trusts nothing in a player's message. */
export function parseCommand(text: string): Command | undefined {
  try {
    const { type, at, waypoints } = JSON.parse(text) as Record<string, unknown>;
    if ((type === "build" || type === "sell") && isPoint(at)) return { type, at };
    const isRoute = Array.isArray(waypoints) && waypoints.length > 0 && waypoints.every(isPoint);
    return type === "move" && isRoute ? { type, waypoints } : undefined;
  } catch {
    return undefined;
  }
}
