// The operations on one grid, which are the same over HTTP and the stream.
import type * as api from "./types.js";
import type { UnitSize } from "./types.js";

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
  path(query: api.PathQuery<P, UnitSize>): Promise<api.PathAnswer<P>> {
    return this.#run("path", query);
  }

  /** Many paths from one version of the grid. */
  paths(batch: api.PathsQuery<P, UnitSize>): Promise<api.PathsAnswer<P>> {
    return this.#run("paths", batch);
  }

  /** Applies all of the edits or none. Fails with `would_block` if `keep_connected` forbids them. */
  edit(request: api.EditRequest<P, UnitSize>): Promise<api.EditAnswer<P>> {
    return this.#run("edit", request);
  }

  flowField(query: api.FlowFieldQuery<P, UnitSize>): Promise<api.FlowFieldAnswer<P>> {
    return this.#run("flow-field", query);
  }

  reachable(
    query: api.ReachableQuery<P, UnitSize> | api.SampleQuery<P, UnitSize>,
  ): Promise<api.ReachableAnswer> {
    return this.#run("reachable", query);
  }

  matrix(query: api.MatrixQuery<P, UnitSize>): Promise<api.MatrixAnswer> {
    return this.#run("matrix", query);
  }

  /** With `pairs`, the answer has `results`. */
  lineOfSight(
    query: api.LineOfSightQuery<P, UnitSize> | api.SightPairsQuery<P, UnitSize>,
  ): Promise<api.LineOfSightAnswer<P>> {
    return this.#run("line-of-sight", query);
  }

  fieldOfView(query: api.FieldOfViewQuery<P, UnitSize>): Promise<api.FieldOfViewAnswer> {
    return this.#run("field-of-view", query);
  }

  nearest(query: api.NearestQuery<P, UnitSize>): Promise<api.NearestAnswer<P>> {
    return this.#run("nearest", query);
  }

  validate(query: api.ValidateQuery<P, UnitSize>): Promise<api.ValidateAnswer> {
    return this.#run("validate", query);
  }

  chokepoints(query: api.ChokepointsQuery<P, UnitSize>): Promise<api.ChokepointsAnswer<P>> {
    return this.#run("chokepoints", query);
  }
}
