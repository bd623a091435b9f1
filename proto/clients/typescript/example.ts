// Uploads a map, finds a path, and hears of the new one when a tower goes up.
import { Gridpath, GridpathError } from "gridpath-client";

const client = new Gridpath({ url: process.env.GRIDPATH_URL, token: process.env.GRIDPATH_TOKEN });
await client.upload("yard", { rows: [".....", ".###.", "....."] });
const route = await client.grid("yard").path({ start: [0, 0], goal: [4, 0] });
console.log(route.status, route.cost); // found 4

const stream = client.stream();
const yard = stream.grid("yard");
const rerouted = new Promise((resolve, reject) => {
  stream.watch(
    "yard",
    { start: [0, 0], goal: [4, 0] },
    {
      onRoute: ({ version, cost }) => version > route.version && resolve(cost),
      onEnd: reject,
    },
  );
});
await yard.edit({ edits: [{ at: [2, 0], to: "wall" }] });
console.log("rerouted", await rerouted); // rerouted 8

try {
  await yard.edit({
    edits: [{ at: [2, 2], to: "wall" }],
    keep_connected: [{ from: [0, 0], to: [4, 0] }],
  });
} catch (error) {
  if (!(error instanceof GridpathError)) throw error;
  console.log(error.code); // would_block
}
stream.close();
