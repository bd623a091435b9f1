// Short names for the types that schema.ts generates from proto/openapi.yaml.
import type { components, paths } from "./schema.js";

type Schemas = components["schemas"];

export type ListOptions = NonNullable<paths["/v1/grids"]["get"]["parameters"]["query"]>;
export type Upload = Schemas["UploadObject"];
export type Point = Schemas["Point"];
export type Diagonal = Schemas["Diagonal"];
export type Legend = Schemas["Legend"];
export type Problem = Schemas["Problem"];
export type Summary = Schemas["Summary"];
export type GridList = Schemas["GridList"];
export type UploadOptions = Schemas["UploadOptions"];
export type UploadAnswer = Schemas["UploadAnswer"];
export type Edit = Schemas["Edit"];
export type Pair = Schemas["Pair"];
export type EditRequest = Schemas["EditRequest"];
export type EditAnswer = Schemas["EditAnswer"];
export type Stats = Schemas["Stats"];
export type PathQuery = Schemas["PathQuery"];
export type PathAnswer = Schemas["PathAnswer"];
export type PathsQuery = Schemas["PathsQuery"];
export type PathsAnswer = Schemas["PathsAnswer"];
export type WatchQuery = Schemas["WatchQuery"];
export type FlowFieldQuery = Schemas["FlowFieldQuery"];
export type FlowFieldAnswer = Schemas["FlowFieldAnswer"];
export type ReachableQuery = Schemas["ReachableQuery"];
export type ReachableAnswer = Schemas["ReachableAnswer"];
export type MatrixQuery = Schemas["MatrixQuery"];
export type MatrixAnswer = Schemas["MatrixAnswer"];
export type LineOfSightQuery = Schemas["LineOfSightQuery"];
export type LineOfSightAnswer = Schemas["LineOfSightAnswer"];
export type NearestQuery = Schemas["NearestQuery"];
export type NearestAnswer = Schemas["NearestAnswer"];
export type ValidateQuery = Schemas["ValidateQuery"];
export type ValidateAnswer = Schemas["ValidateAnswer"];
export type ChokepointsQuery = Schemas["ChokepointsQuery"];
export type ChokepointsAnswer = Schemas["ChokepointsAnswer"];
