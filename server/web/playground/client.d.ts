// client.js is the TypeScript client, compiled by `npm run generate:playground`.
export { Gridpath } from "gridpath-client";
