// The one kind of error that the client raises, and when it is safe to try again.
import type { Problem } from "./types.js";

/** Codes after which the same call may well succeed a little later. */
const TRANSIENT = new Set([
  "unreachable",
  "connection_lost",
  "client_timeout",
  "overloaded",
  "store_unavailable",
]);
/** Codes that prove that the server did nothing. */
const NOT_APPLIED = new Set(["unreachable", "overloaded"]);

export class GridpathError extends Error {
  override readonly name = "GridpathError";
  /** The server's problem document, if it sent one. */
  readonly problem?: Problem;

  /**
   * `code` is the problem's, or one of the client's own: `unreachable` (nothing was sent),
   * `connection_lost` or `client_timeout` (a write may have been applied), `bad_response`, `closed`.
   */
  constructor(
    readonly code: string,
    message: string,
    details: { problem?: Problem; cause?: unknown } = {},
  ) {
    super(message, details);
    this.problem = details.problem;
  }

  static from(problem: Problem): GridpathError {
    return new GridpathError(problem.code, problem.detail, { problem });
  }

  /** Whether the fault lies with the moment, and not with the request. */
  get transient(): boolean {
    return TRANSIENT.has(this.code);
  }
}

/** A read may always be repeated; a write only if it surely did not happen. */
export function mayRetry(error: GridpathError, writes: boolean): boolean {
  return writes ? NOT_APPLIED.has(error.code) : error.transient;
}

/** Doubles from 50 ms to 2 s, with jitter so that clients do not come back all at once. */
export function backoffMs(attempt: number): number {
  return Math.min(2000, 50 * 2 ** attempt) * (0.5 + Math.random() / 2);
}
