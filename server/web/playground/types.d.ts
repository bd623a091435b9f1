// The API's types for any grid: the page does not know beforehand whether one has floors.
import type * as api from "gridpath-client";

export type { Diagonal, Legend, Problem, ReachableAnswer, SeenFloor } from "gridpath-client";
export type { FieldOfViewAnswer, FlowFloor } from "gridpath-client";

export type Cell = api.Position;
/** On the board, where one unit is the step from a cell to its neighbour. */
export type Place = [number, number];

export type Barrier = api.Barrier<Cell>;
export type Change = api.Change<Cell>;
export type ChokepointsAnswer = api.ChokepointsAnswer<Cell>;
export type FlowFieldAnswer = api.FlowFieldAnswer<Cell>;
export type GridList = api.GridList<Cell>;
export type HistoryPage = api.HistoryPage<Cell>;
export type Link = api.Link<Cell>;
export type NearestAnswer = api.NearestAnswer<Cell>;
export type PathAnswer = api.PathAnswer<Cell>;
export type PathsAnswer = api.PathsAnswer<Cell>;
export type PlanAnswer = api.PlanAnswer<Cell>;
export type Summary = api.Summary<Cell>;
export type UploadAnswer = api.UploadAnswer<Cell>;
export type Watch = api.Watch<Cell>;

export interface Sheet {
  rows?: string[];
  cells?: (string | number)[][];
}

export interface Export extends Sheet {
  width: number;
  height: number;
  diagonal: api.Diagonal;
  legend: api.Legend;
  terrains: string[];
  layout?: api.Layout;
  wrap?: api.Wrap;
  top_left?: api.Point;
  floors?: Sheet[];
  links?: Link[];
  barriers?: Barrier[];
}

/** The body of a PATCH, as the page sends one and as a grid's history has them. */
export interface Patch {
  edits?: { at?: Cell; rect?: number[]; rows?: string[]; to?: string | number }[];
  legend?: api.Legend;
  links?: Link[];
  remove_links?: string[];
  barriers?: Barrier[];
  remove_barriers?: Barrier[];
  keep_connected?: object[];
  ttl_s?: number;
  if_id?: string;
}

export interface Zone {
  center: Cell;
  radius: number;
  add: number;
}

export interface Markers {
  start: Cell;
  goal: Cell;
}
