// Compiles only while a program for grids without floors sees two-part points everywhere, and a
// number in `size`. It is checked by tsc and never run.
import { Gridpath } from "gridpath-client";
import type * as api from "gridpath-client";

type XY = [number, number];
type Given = XY | { x: number; y: number };

export async function answers(client: Gridpath): Promise<(XY | null | undefined)[]> {
  const grid: api.Grid = client.grid("yard");
  const start: api.Point = [0, 0];
  const route: api.PathAnswer = await grid.path({ start, goal: { x: 4, y: 0 } });
  const [first] = (await grid.paths({ queries: [{ start, goal: start }] })).results;
  const [[x, y, cost]] = (await grid.reachable({ start, max_cost: 3 })).cells;
  return [
    ...route.waypoints,
    ...(route.trace ?? []),
    ...(first.status === "error" ? [] : first.waypoints),
    ...(await grid.chokepoints({ keep_connected: [] })).cells,
    (await grid.lineOfSight({ start, goal: [x, y] })).blocked_at,
    (await grid.nearest({ point: [cost, 0] })).point,
    (await client.upload("copy", await client.export("yard"))).origin,
  ];
}

export function requests(query: api.PathQuery, edit: api.Edit, pair: api.Pair): Given[] {
  return [query.start, ...(query.via ?? []), edit.at ?? pair.from];
}

export function numbers(
  path: api.PathQuery,
  pair: api.Pair,
  reach: api.ReachableQuery,
  byName: api.components["schemas"]["Movement"],
): number[] {
  return [path.size ?? 1, pair.size ?? 1, byName.size ?? 1, reach.max_cost];
}

export function sight(query: api.LineOfSightQuery, answer: api.LineOfSightAnswer): Given {
  const clear: boolean = answer.clear;
  return clear ? query.goal : query.start;
}

export function watching(seen: XY[]): (start: XY) => void {
  const stream: api.Stream = new Gridpath().stream();
  const handlers: api.WatchHandlers = {
    onRoute: ({ waypoints }) => seen.push(...waypoints),
    onEnd: () => stream.close(),
  };
  const watch: api.Watch = stream.watch("yard", { start: seen[0], goal: seen[1] }, handlers);
  return (start) => watch.move(start);
}

export interface Order extends api.PathQuery {
  unit: string;
}

type ByRoute = api.paths["/v1/grids/{name}/path"]["post"]["responses"][200]["content"];
type ByMethod = Awaited<ReturnType<ReturnType<Gridpath["grid"]>["path"]>>;

export function derived(
  byName: api.components["schemas"]["PathAnswer"],
  byRoute: ByRoute["application/json"],
  byMethod: ByMethod,
): XY[] {
  return [...byName.waypoints, ...byRoute.waypoints, ...byMethod.waypoints];
}

export function anyPoints<P>(grid: api.Grid<P>, query: api.PathQuery<P>, edit: api.EditRequest<P>) {
  return [grid.path(query), grid.edit(edit)];
}
