// The package's public face.
export type { FileContents } from "./calls.js";
export {
  Gridpath,
  type GridpathOptions,
  type StreamOptions,
  type UploadSettings,
} from "./client.js";
export { GridpathError } from "./error.js";
export type { Follow, FollowHandlers } from "./follows.js";
export type { Grid } from "./grid.js";
export type { Chase, Stream, Watch, WatchHandlers } from "./stream.js";
export type * from "./types.js";
