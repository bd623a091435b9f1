// Short names for the types that schema.ts generates from proto/openapi.yaml.
// `P` is the grid's kind of point: `Point`, or `FloorPoint` if it has floors.
import type { Answered, Asked, FloorPoint, Point, Position } from "./points.js";
import type * as schema from "./schema.js";

type Schemas = schema.components["schemas"];

/** The whole description, for grids that have no floors. */
export type components = Asked<schema.components, Point>;
export type paths = Asked<schema.paths, Point>;

export type { FloorPoint, Point, Position };
export type ListOptions = NonNullable<schema.paths["/v1/grids"]["get"]["parameters"]["query"]>;
export type Diagonal = Schemas["Diagonal"];
export type Layout = Schemas["Layout"];
export type Wrap = Schemas["Wrap"];
export type Legend = Schemas["Legend"];
export type Problem = Schemas["Problem"];
export type Stats = Schemas["Stats"];
export type Floor = Schemas["Floor"];
export type LinkTaken = Schemas["LinkTaken"];
export type FlowFloor = Schemas["FlowFloor"];
export type MatrixAnswer = Schemas["MatrixAnswer"];
export type ValidateAnswer = Schemas["ValidateAnswer"];
export type ReachableAnswer = Schemas["ReachableAnswer"];

export type Upload<P = Point> = Asked<Schemas["UploadObject"], P>;
export type UploadOptions<P = Point> = Asked<Schemas["UploadOptions"], P>;
export type LinkInput<P = Point> = Asked<Schemas["LinkInput"], P>;
export type BarrierInput<P = Point> = Asked<Schemas["BarrierInput"], P>;
export type Edit<P = Point> = Asked<Schemas["Edit"], P>;
export type Pair<P = Point> = Asked<Schemas["Pair"], P>;
export type EditRequest<P = Point> = Asked<Schemas["EditRequest"], P>;
export type PathQuery<P = Point> = Asked<Schemas["PathQuery"], P>;
export type PathsQuery<P = Point> = Asked<Schemas["PathsQuery"], P>;
export type WatchQuery<P = Point> = Asked<Schemas["WatchQuery"], P>;
export type FlowFieldQuery<P = Point> = Asked<Schemas["FlowFieldQuery"], P>;
export type ReachableQuery<P = Point> = Asked<Schemas["ReachableQuery"], P>;
export type MatrixQuery<P = Point> = Asked<Schemas["MatrixQuery"], P>;
export type LineOfSightQuery<P = Point> = Asked<Schemas["LineOfSightQuery"], P>;
export type NearestQuery<P = Point> = Asked<Schemas["NearestQuery"], P>;
export type ValidateQuery<P = Point> = Asked<Schemas["ValidateQuery"], P>;
export type ChokepointsQuery<P = Point> = Asked<Schemas["ChokepointsQuery"], P>;

export type Summary<P = Point> = Answered<Schemas["Summary"], P>;
export type GridList<P = Point> = Answered<Schemas["GridList"], P>;
export type UploadAnswer<P = Point> = Answered<Schemas["UploadAnswer"], P>;
export type Link<P = Point> = Answered<Schemas["Link"], P>;
export type Barrier<P = Point> = Answered<Schemas["Barrier"], P>;
export type EditAnswer<P = Point> = Answered<Schemas["EditAnswer"], P>;
export type PathAnswer<P = Point> = Answered<Schemas["PathAnswer"], P>;
export type PathsAnswer<P = Point> = Answered<Schemas["PathsAnswer"], P>;
export type FlowLink<P = Point> = Answered<Schemas["FlowLink"], P>;
export type FlowFieldAnswer<P = Point> = Answered<Schemas["FlowFieldAnswer"], P>;
export type LineOfSightAnswer<P = Point> = Answered<Schemas["LineOfSightAnswer"], P>;
export type NearestAnswer<P = Point> = Answered<Schemas["NearestAnswer"], P>;
export type ChokepointsAnswer<P = Point> = Answered<Schemas["ChokepointsAnswer"], P>;
