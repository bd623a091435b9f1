// The operations on one grid, which are the same over HTTP and the stream.
import type * as api from "./types.js";

/** Runs an operation, named as on the stream, and gives its answer. */
export type Run = <Answer>(op: string, body: object) => Promise<Answer>;

export class Grid {
  readonly #run: Run;

  constructor(
    readonly name: string,
    run: Run,
  ) {
    this.#run = run;
  }

  /** No route is an answer, not an error: look at `status`. */
  path(query: api.PathQuery): Promise<api.PathAnswer> {
    return this.#run("path", query);
  }

  /** Many paths from one version of the grid. */
  paths(batch: api.PathsQuery): Promise<api.PathsAnswer> {
    return this.#run("paths", batch);
  }

  /** Applies all of the edits or none. Fails with `would_block` if `keep_connected` forbids them. */
  edit(request: api.EditRequest): Promise<api.EditAnswer> {
    return this.#run("edit", request);
  }

  flowField(query: api.FlowFieldQuery): Promise<api.FlowFieldAnswer> {
    return this.#run("flow-field", query);
  }

  reachable(query: api.ReachableQuery): Promise<api.ReachableAnswer> {
    return this.#run("reachable", query);
  }

  matrix(query: api.MatrixQuery): Promise<api.MatrixAnswer> {
    return this.#run("matrix", query);
  }

  lineOfSight(query: api.LineOfSightQuery): Promise<api.LineOfSightAnswer> {
    return this.#run("line-of-sight", query);
  }

  nearest(query: api.NearestQuery): Promise<api.NearestAnswer> {
    return this.#run("nearest", query);
  }

  validate(query: api.ValidateQuery): Promise<api.ValidateAnswer> {
    return this.#run("validate", query);
  }

  chokepoints(query: api.ChokepointsQuery): Promise<api.ChokepointsAnswer> {
    return this.#run("chokepoints", query);
  }
}
