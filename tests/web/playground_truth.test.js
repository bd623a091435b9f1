// The playground says only what is so: of slow and failed queries, and of empty answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  hasNoNotice,
  hold,
  inBrowser,
  isColoured,
  openFiles,
  photograph,
  pick,
  pixelOf,
  says,
  shows,
  type,
  visit,
  visitYard,
  warns,
} from "./browser.js";
import { serve, until } from "./support.js";

inBrowser("what the playground says", () => {
  test("a slow query takes the old answer away, and a hung server is named", async (t) => {
    const { page } = await visitYard(t);
    await type(page, "Shift+ArrowRight g");
    await shows(page, "Cost", "6");
    const onRoute = await pixelOf(page, [3, 0]);
    await isColoured(page, onRoute, "accent");

    const release = await hold(page, "**/path");
    await page.getByLabel("Algorithm").selectOption("dijkstra");
    await says(page, "Searching…");
    assert.equal(await page.locator("#results tr").count(), 0);
    await isColoured(page, onRoute, "open");
    await page.getByRole("status").getByText("The server has not answered yet").waitFor();
    release();
    await shows(page, "Method", "dijkstra");
    await page.locator("#busy").waitFor({ state: "hidden" });
  });

  test("an upload shows while it is under way", async (t) => {
    const { page } = await visitYard(t);
    const release = await hold(page, /\/v1\/grids\/level\?/);
    await openFiles(page, { "level.txt": "..." });
    await page.getByRole("status").getByText("Uploading…").waitFor();
    release();
    await shows(page, "Cost", "2");
  });

  test("a query that fails is tried again, and its error goes", async (t) => {
    const { page } = await visitYard(t);
    await page.route("**/path", (route) => route.fulfill({ status: 502, body: "Bad gateway" }));
    await type(page, "Shift+ArrowRight g");
    await says(page, "The server answered 502 Bad Gateway. Trying again…");
    await page.unroute("**/path");
    await shows(page, "Cost", "6");
    assert.equal(await page.locator("#results p").count(), 0);
  });

  test("it says that the server has gone, then the grid, and neither once they are back", async (t) => {
    const { page, client, kill, restart } = await visitYard(t);
    await kill();
    await warns(page, "The server cannot be reached");
    await restart();
    await warns(page, 'there is no grid named "yard"');
    assert.equal(await page.locator("#results tr").count(), 0);
    await client.upload("yard", { rows: ["......."] });
    await shows(page, "Cost", "6");
    await hasNoNotice(page);
  });

  test("a sample that the server has lost is made again", async (t) => {
    const { url, client, kill, restart } = await serve(t);
    const page = await visit(t, `${url}/#sample-lane`);
    await shows(page, "Cost", "44");
    await kill();
    await restart();
    await until("it is back", async () => (await client.list()).grids.length > 0);
    await client.grid("sample-lane").edit({ edits: [{ at: [9, 13], to: "wall" }] });
    await shows(page, "Cost", "46");
    await hasNoNotice(page);
  });

  test("a past version that is gone, or yet to come, gives way to the present", async (t) => {
    const { url, client } = await serve(t);
    await client.upload("row", { rows: ["..."], history: 2 });
    const price = (/** @type {number} */ to) =>
      client.grid("row").edit({ edits: [{ at: [1, 0], to }] });
    await price(2);
    const page = await visit(t, `${url}/#row?version=9`);
    await warns(page, "not version 9");
    await page.getByLabel("Version").fill("1");
    await shows(page, "Cost", "2");
    await hasNoNotice(page);
    for (const to of [3, 4, 5]) await price(to);
    await warns(page, "not version 1");
    await shows(page, "Cost", "6");
  });

  test("a bad setting is named, takes the curl line away, and stops no mode that lacks it", async (t) => {
    const { page } = await visitYard(t);
    await page.getByLabel("Unit size").fill("0");
    await says(page, "Unit size");
    assert.equal(await page.locator("#curl").textContent(), "");
    await page.getByLabel("More tools").check();
    await pick(page, "Crowd");
    await shows(page, "Units", "8");
    await says(page, "There is no room for more units.");
  });

  test("a large unit's footprint is drawn, and is said not to fit", async (t) => {
    const { url, client } = await serve(t);
    const grid = { width: 5, height: 4 };
    await client.upload("hall", grid);
    const page = await visit(t, url);
    await shows(page, "Cost", "7");
    const underUnit = await pixelOf(page, [0, 1.3], grid);
    await isColoured(page, underUnit, "open");
    await page.getByLabel("Unit size").fill("2");
    await says(page, "No route: a unit of size 2 does not fit at the goal.");
    await isColoured(page, underUnit, "open", false);
    await photograph(page, "footprint");

    await openFiles(page, { "room.txt": "....\n....\n....\n" });
    await shows(page, "Cost", "3");
  });

  test("Compare names the method that ran, and says that DFS is inexact", async (t) => {
    const { url, client } = await serve(t);
    await client.upload("cut", { rows: [".#.", ".#."], index: false });
    const page = await visit(t, `${url}/#sample-ruins?mode=compare&start=7,43&goal=78,6`);
    for (const exact of ["A\\*", "Jump points", "Index"]) await shows(page, exact, "107.01.+");
    await shows(page, "Greedy DFS", "487.97.+");
    await says(page, "Greedy DFS is inexact");

    await page.goto(`${url}/#cut?mode=compare&start=0,0&goal=2,0`);
    await says(page, "No route");
    const { stats } = await client.grid("cut").path({ start: [0, 0], goal: [2, 0] });
    assert.equal(
      await page.locator("#results tr:last-child th").innerText(),
      `Auto (${stats.algorithm})`,
    );
  });

  test("an empty flow field or reachable area has a reason", async (t) => {
    const { page, url } = await visitYard(t);
    const reasons = {
      "mode=flow&goal=2,1": "The field is empty: the goal is in a wall.",
      "mode=flow&goal=0,0&size=2&start=0,2":
        "The field is empty: a unit of size 2 does not fit at the goal.",
      "mode=reachable&start=2,1": "Nothing is in reach: the start is in a wall.",
      "mode=reachable&budget=0.5":
        "Nothing is in reach: no step from the start is within the budget.",
    };
    for (const [settings, reason] of Object.entries(reasons)) {
      await page.goto(`${url}/#yard?${settings}`);
      await says(page, reason);
    }
  });

  test("the cell readout follows paint", async (t) => {
    const { page } = await visitYard(t);
    await pick(page, "Wall");
    await type(page, "ArrowRight");
    await page.getByText("1, 0 · “.” cost 1").waitFor();
    await type(page, "Space");
    await page.getByText("1, 0 · “#” wall").waitFor();
  });
});
