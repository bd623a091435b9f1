// The operations on one grid, which are the same over HTTP and the stream.
import type * as api from "./types.js";

/** Runs an operation, named as on the stream, and gives its answer. */
export type Run = <Answer>(op: string, body: object) => Promise<Answer>;

export class Grid<P = api.Point> {
  readonly #run: Run;

  constructor(
    readonly name: string,
    run: Run,
  ) {
    this.#run = run;
  }

  /** No route is an answer, not an error: look at `status`. */
  path(query: api.PathQuery<P>): Promise<api.PathAnswer<P>> {
    return this.#run("path", query);
  }

  /** Many paths from one version of the grid. */
  paths(batch: api.PathsQuery<P>): Promise<api.PathsAnswer<P>> {
    return this.#run("paths", batch);
  }

  /** Applies all of the edits or none. Fails with `would_block` if `keep_connected` forbids them. */
  edit(request: api.EditRequest<P>): Promise<api.EditAnswer<P>> {
    return this.#run("edit", request);
  }

  flowField(query: api.FlowFieldQuery<P>): Promise<api.FlowFieldAnswer<P>> {
    return this.#run("flow-field", query);
  }

  reachable(query: api.ReachableQuery<P>): Promise<api.ReachableAnswer> {
    return this.#run("reachable", query);
  }

  matrix(query: api.MatrixQuery<P>): Promise<api.MatrixAnswer> {
    return this.#run("matrix", query);
  }

  lineOfSight(query: api.LineOfSightQuery<P>): Promise<api.LineOfSightAnswer<P>> {
    return this.#run("line-of-sight", query);
  }

  nearest(query: api.NearestQuery<P>): Promise<api.NearestAnswer<P>> {
    return this.#run("nearest", query);
  }

  validate(query: api.ValidateQuery<P>): Promise<api.ValidateAnswer> {
    return this.#run("validate", query);
  }

  chokepoints(query: api.ChokepointsQuery<P>): Promise<api.ChokepointsAnswer<P>> {
    return this.#run("chokepoints", query);
  }
}
