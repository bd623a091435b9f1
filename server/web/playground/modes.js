// The modes, by their values in the toolbar. Tower defence is a game, and not one query.
/** @import { Query } from "./queries.js" */
import { compare } from "./compare.js";
import { crowd } from "./crowd.js";
import { chokepoints, flow, reachable, route, sight } from "./queries.js";

/** @type {Record<string, { hint: string, query?: Query }>} */
export const MODES = {
  route: {
    query: route,
    hint: "Drag S and G, or paint a wall across the route. Scroll or pinch to zoom.",
  },
  compare: {
    query: compare,
    hint: "One query, four methods. Blue cells are those that each explored.",
  },
  flow: {
    query: flow,
    hint: "Every cell's next step to G: one search steers a whole wave. Zoom in for arrows.",
  },
  reachable: { query: reachable, hint: "Where a unit at S can go within its budget." },
  chokepoints: { query: chokepoints, hint: "One wall on any red cell would cut S off from G." },
  sight: { query: sight, hint: "What a unit at S can see. Walls and thin walls block its view." },
  crowd: {
    query: crowd,
    hint: "The units round S and those round G change places, and no two ever meet.",
  },
  defence: {
    hint: "Click to build a tower, and again to sell it. Creeps re-route as it goes up, and a tower that would seal the lane is refused.",
  },
};
