// Worlds, tactics, crowds and history in the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  YARD,
  clickCell,
  drag,
  inBrowser,
  isColoured,
  nameOnShow,
  pick,
  pixelOf,
  says,
  shows,
  type,
  visit,
  visitYard,
} from "./browser.js";
import { serve, until } from "./support.js";

inBrowser("worlds in the playground", () => {
  for (const layout of /** @type {const} */ (["hex-odd-r", "hex-even-q", "staggered-odd-r"])) {
    test(`a stroke across ${layout} leaves no gap, and is drawn where it was made`, async (t) => {
      const { url, client } = await serve(t);
      const grid = {
        width: 9,
        height: 9,
        layout,
        top_left: /** @type {[number, number]} */ ([-3, -1]),
      };
      await client.upload("hive", grid);
      const page = await visit(t, `${url}/#hive?start=-3,3&goal=5,3`);
      await shows(page, "Cost", "\\d+");
      await pick(page, "Wall");
      await drag(page, await pixelOf(page, [0, -1], grid), await pixelOf(page, [2, 7], grid));
      await says(page, "No route: walls cut the goal off.");
      await isColoured(page, await pixelOf(page, [2, 7], grid), "wall");
      const copy = client.grid(nameOnShow(page));
      assert.equal((await copy.path({ start: [0, -1], goal: [5, 3] })).reason, "start_blocked");
    });
  }

  test("a link is drawn from floor to floor, taken, and taken away", async (t) => {
    const { url, client } = await serve(t);
    await client.withFloors().upload("tower", { floors: [YARD, YARD] });
    const grid = { width: 7, height: 3, floors: [{}, {}] };
    const page = await visit(t, `${url}/#tower?start=0,0,0&goal=6,0,1`);
    await says(page, "No route");
    await page.getByLabel("More tools").check();
    await pick(page, "Link");
    await page.getByLabel("Link's cost").fill("2.5");
    await clickCell(page, [2, 0, 0], grid);
    await clickCell(page, [4, 0, 1], grid);
    await shows(page, "Cost", "6.5");
    await page.locator("#cursor", { hasText: /link “.+”, cost 2.5/ }).waitFor();

    await clickCell(page, [2, 0, 0], grid);
    await says(page, "No route");
    await clickCell(page, [0, 0, 0], grid);
    await clickCell(page, [6, 0, 1], grid);
    await shows(page, "Cost", "2.5");
    await clickCell(page, [6, 0, 1], grid);
    await says(page, "No route");
    await page.mouse.move(...(await pixelOf(page, [2, 0, 0], grid)));
    await type(page, "PageUp s");
    await shows(page, "Cost", "4");
  });

  test("thin walls and ledges are built on an edge, drawn, and taken away", async (t) => {
    const { page } = await visitYard(t);
    await type(page, "Shift+ArrowRight g");
    await page.getByLabel("More tools").check();
    await pick(page, "Thin wall");
    await clickCell(page, [2.4, 0]);
    await shows(page, "Cost", "10");
    await isColoured(page, await pixelOf(page, [2.53, 0.25]), "barrier");
    await clickCell(page, [2.6, 0]);
    await shows(page, "Cost", "6");

    // A ledge is crossed from the side that was clicked.
    await page.getByLabel("One way").check();
    await clickCell(page, [2.6, 0]);
    await shows(page, "Cost", "10");
    await clickCell(page, [2.6, 0]);
    await shows(page, "Cost", "6");
    await clickCell(page, [2.4, 0]);
    await page.getByText("version 6").waitFor();
    await isColoured(page, await pixelOf(page, [2.53, 0.25]), "tower");
    await shows(page, "Cost", "6");
  });

  test("zones, prefer, attack range and sight reach the query", async (t) => {
    const { page, client } = await visitYard(t);
    await type(page, "Shift+ArrowRight g");
    await page.getByLabel("More tools").check();
    await pick(page, "Zone");
    await page.getByLabel("Zone's radius").fill("0.5");
    await page.getByLabel("Adds").fill("2");
    await clickCell(page, [3, 0]);
    await shows(page, "Cost", "8");
    await page.getByLabel("Prefer").selectOption("fewest_turns");
    await page.locator("#curl", { hasText: '"prefer":"fewest_turns"' }).waitFor();
    await page.reload();
    await shows(page, "Cost", "8");
    await page.getByLabel("Attack range").fill("4");
    await shows(page, "Cost", "2");
    assert.equal((await client.list()).grids.length, 1, "a zone edits no grid");

    await pick(page, "Field of view");
    await shows(page, "S sees G", "yes");
    await type(page, "ArrowDown ArrowDown Shift+ArrowRight g");
    await shows(page, "S sees G", "no");
  });

  test("a zone is drawn across a seam, and can be taken away there", async (t) => {
    const { url, client } = await serve(t);
    const grid = { width: 20, height: 9, wrap: /** @type {const} */ ("x") };
    await client.upload("ring", grid);
    const page = await visit(t, `${url}/#ring?start=18,0&goal=18,8&zone=0,4,4,50`);
    await shows(page, "Cost", "14");
    const beyond = await pixelOf(page, [19, 4], grid);
    await isColoured(page, beyond, "open", false);
    await pick(page, "Zone");
    await clickCell(page, [19, 4], grid);
    await shows(page, "Cost", "8");
    await isColoured(page, await pixelOf(page, [19, 4], grid), "open");
  });

  test("a crowd moves, and one that cannot pass says so", async (t) => {
    const { url, client } = await serve(t);
    await client.upload("pipe", { rows: ["......"] });
    const page = await visit(t, `${url}/#sample-crossing`);
    await shows(page, "Units", "80");
    await shows(page, "Ticks", "\\d+");
    const picture = () =>
      page.locator("#board").evaluate((/** @type {HTMLCanvasElement} */ it) => it.toDataURL());
    const pictures = new Set();
    await until("the units have moved", async () => pictures.add(await picture()).size > 5);

    await page.goto(`${url}/#pipe?mode=crowd&units=2`);
    await says(page, "No plan");
  });

  test("the slider shows past versions, and painting on one forks it", async (t) => {
    const { page, client } = await visitYard(t);
    for (const to of [2, 3])
      await client.grid("yard").edit({ edits: [{ rect: [3, 0, 1, 3], to }] });
    await shows(page, "Cost", "10");
    await page.getByLabel("Version").fill("2");
    await shows(page, "Cost", "9");
    await page.getByLabel("Version").press("ArrowLeft");
    await shows(page, "Cost", "8");
    await isColoured(page, await pixelOf(page, [3, 1]), "wall");

    await client.grid("yard").edit({ edits: [{ rect: [3, 0, 1, 3], to: "wall" }] });
    await page.getByText("1 of 4").waitFor();
    await page.reload();
    await shows(page, "Cost", "8");

    await pick(page, "Wall");
    await clickCell(page, [5, 0]);
    await page.getByText("version 2 ·").waitFor();
    assert.deepEqual((await client.export(nameOnShow(page))).rows, [
      ".....#.",
      ...YARD.rows.slice(1),
    ]);
  });
});
