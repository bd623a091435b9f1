// The playground's modes and controls, in a real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SAMPLES } from "../../server/web/playground/samples.js";
import {
  NARROW,
  YARD,
  click,
  clickCell,
  coloursFrom,
  drag,
  giveToken,
  inBrowser,
  menuOf,
  nameOnShow,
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
import { run, serve, until } from "./support.js";

const MODES = {
  Route: ["Cost", "[\\d.]+"],
  Compare: ["Index", ".+"],
  "Flow field": ["Cells that lead to the goal", "[\\d,]{5}"],
  Reachable: ["Cells in reach", "[\\d,]{3,}"],
  Chokepoints: ["Chokepoints", "2"],
  "Tower defence": ["Lane cost", "[\\d.]+"],
  "Field of view": ["Cells in view", "\\d{2,}"],
  Crowd: ["Ticks", "\\d+"],
};

inBrowser("the playground", () => {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    for (const [width, screen] of Object.entries({ wide: {}, narrow: NARROW })) {
      test(`an empty server shows a sample in each mode, ${colorScheme} and ${width}`, async (t) => {
        const page = await visit(t, (await serve(t)).url, { colorScheme, ...screen });
        await shows(page, "Cost", "[\\d.]+");
        assert.equal(await page.locator("html").getAttribute("data-theme"), colorScheme);
        assert.equal(await page.getByRole("radio").count(), 10, "the first screen stays simple");
        for (const [mode, [heading, value]] of Object.entries(MODES)) {
          if (mode === "Field of view") await page.getByLabel("More tools").check();
          await pick(page, mode);
          await shows(page, heading, value);
          await photograph(page, `${mode}-${colorScheme}-${width}`);
        }
      });
    }
  }

  test("every sample has an answer to show", async (t) => {
    const page = await visit(t, (await serve(t)).url);
    await shows(page, "Cost", ".+");
    for (const [key, { settings }] of Object.entries(SAMPLES)) {
      await pick(page, "Route");
      await menuOf(page).selectOption(`sample:${key}`);
      await page.locator("#curl", { hasText: `/sample-${key}/` }).waitFor();
      const mode = new URLSearchParams(settings).get("mode") ?? "route";
      const heading = { sight: "Cells in view", crowd: "Ticks" }[mode] ?? "Cost";
      await shows(page, heading, "[\\d.,]+");
      const line = await page.locator("#curl").innerText();
      assert.match(await run("sh", ["-c", line]), /"status":"found"|"rows":/, key);
      await photograph(page, `sample-${key}`);
    }
  });

  test("the route follows a dragged marker, and painting forks unless told not to", async (t) => {
    const { page, client } = await visitYard(t);
    await drag(page, await pixelOf(page, [6, 2]), await pixelOf(page, [6, 0]));
    await shows(page, "Cost", "6");

    await pick(page, "Cost");
    await drag(page, await pixelOf(page, [2, 0]), await pixelOf(page, [4, 0]));
    await shows(page, "Cost", "10");
    await until(
      "the stroke is whole",
      async () => (await client.export(nameOnShow(page))).rows?.[0] === "..555..",
    );
    assert.equal((await client.summary("yard")).version, 1);

    await click(page, "Back to the original");
    await shows(page, "Cost", "6");
    await page.getByLabel("Paint on the original").check();
    await pick(page, "Wall");
    await clickCell(page, [3, 0]);
    await shows(page, "Cost", "10");
    assert.equal((await client.summary("yard")).version, 2);
  });

  test("it follows other clients' edits on one connection, with no polling", async (t) => {
    const { url, client } = await serve(t);
    await client.upload("yard", YARD, { wait: "index" });
    await client.upload("zoo", { rows: ["..."] }, { wait: "index" });
    const page = await visit(t, `${url}/#zoo`);
    await shows(page, "Cost", "2");
    let sockets = 0;
    page.on("websocket", () => sockets++);
    await page.clock.install();
    await page.reload();
    await menuOf(page).selectOption("yard");
    await shows(page, "Cost", "8");
    await client.grid("yard").edit({ edits: [{ rect: [3, 0, 1, 3], to: 2 }] });
    await shows(page, "Cost", "9");
    assert.equal(sockets, 1);

    /** @type {string[]} */
    const asked = [];
    page.on("request", (request) => asked.push(new URL(request.url()).pathname));
    await page.clock.runFor(3000);
    await client.grid("yard").edit({ edits: [{ rect: [3, 0, 1, 3], to: 4 }] });
    await shows(page, "Cost", "11");
    assert.deepEqual(asked, ["/v1/grids/yard/path"]);

    await client.upload("yard", { rows: [".."] });
    await page.getByText("2 × 1").waitFor();
    await shows(page, "Cost", "1");
  });

  test("it works by keyboard", async (t) => {
    const { page, client } = await visitYard(t);
    await client.grid("yard").edit({ edits: [{ at: [3, 2], to: "wall" }] });
    await pick(page, "Chokepoints");
    await shows(page, "Chokepoints", "9");
    await page.getByRole("radio", { name: "Chokepoints" }).press("ArrowLeft");
    await shows(page, "Cells in reach", "15");

    await pick(page, "Route");
    await type(page, "Shift+ArrowRight g ArrowLeft ArrowLeft s");
    await shows(page, "Cost", "2");
    await pick(page, "Wall");
    await type(page, "ArrowRight Space");
    await says(page, "No route: walls cut the goal off.");
  });

  test("arrow keys pass through the menu, and make only the sample they stop at", async (t) => {
    const { page, client } = await visitYard(t);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await menuOf(page).focus();
    const keys = Object.keys(SAMPLES);
    for (let i = 0; i < keys.length - keys.indexOf("maze"); i++)
      await page.keyboard.press("ArrowUp");
    await page.clock.resume();
    await page.locator("#curl", { hasText: "/sample-maze/" }).waitFor();
    assert.equal(await menuOf(page).inputValue(), "sample:maze");
    const { grids } = await client.list();
    assert.deepEqual(
      grids.map(({ name }) => name),
      ["sample-maze", "yard"],
    );
  });

  test("it asks for a token, and its curl line works without holding the token", async (t) => {
    const { page } = await visitYard(t, { token: "secret" });
    await click(page, "Cancel");
    await warns(page, "Press “Token…”");
    await click(page, "Token…");
    await giveToken(page, "wrong");
    await page.getByText("The server refused that token.").waitFor();
    await giveToken(page, "secret");
    await shows(page, "Cost", "8");

    await click(page, "Copy");
    await page.getByRole("button", { name: "Copied" }).waitFor();
    const line = await page.evaluate(() => navigator.clipboard.readText());
    assert.doesNotMatch(line, /secret/);
    assert.match(
      await run("sh", ["-c", line], { env: { GRIDPATH_TOKEN: "secret" } }),
      /"cost":8\b/,
    );
    await pick(page, "Tower defence");
    await shows(page, "Lane cost", "8.00");
  });

  test("a read token is told why a server is empty, and why it may not paint", async (t) => {
    const { url, client } = await serve(t, { token: "secret", flags: ["--read-token", "guest"] });
    const page = await visit(t, url);
    await giveToken(page, "guest");
    await page.getByText("this token may only read, so it cannot make a sample").waitFor();
    await photograph(page, "empty");

    await client.upload("yard", YARD);
    await menuOf(page).focus();
    await menuOf(page).selectOption("yard");
    await shows(page, "Cost", "8");
    await pick(page, "Wall");
    await type(page, "ArrowRight Space");
    await warns(page, "need a token that may write");
  });

  test("the menu finds a new grid, where a cost is painted though 1 names a wall", async (t) => {
    const { page, client } = await visitYard(t);
    await client.upload("level", { cells: [[0, 0, 0, 0]], legend: { 0: 2, 1: "wall" } });
    await menuOf(page).focus();
    await menuOf(page).selectOption("level");
    await shows(page, "Cost", "6");
    await pick(page, "Cost");
    await page.getByLabel("Cost to paint").fill("1");
    await type(page, "ArrowRight Space");
    await shows(page, "Cost", "5");
  });

  test("a 1024×1024 map zooms about the pointer, and pans", async (t) => {
    const page = await visit(t, `${(await serve(t)).url}/#sample-highlands`);
    await shows(page, "Cost", "1,[\\d.]+");
    const cellAt = async (/** @type {number} */ x, /** @type {number} */ y) => {
      await page.mouse.move(x, y);
      return (await page.locator("#cursor").innerText()).split(" ·")[0].split(", ").map(Number);
    };
    const cell = await cellAt(400, 300);
    await page.mouse.wheel(0, -1200);
    await until(
      "it has zoomed in",
      async () => (await cellAt(400, 300), (await cellAt(500, 300))[0] - cell[0] < 20),
    );
    // A pixel on the border of two cells may round to either.
    const isAtCell = (/** @type {number[]} */ [x, y]) =>
      assert.ok(Math.hypot(x - cell[0], y - cell[1]) < 2, `${x}, ${y} is not ${cell.join()}`);
    isAtCell(await cellAt(400, 300));
    await drag(page, [400, 300], [600, 450]);
    isAtCell(await cellAt(600, 450));
  });

  test("walls one cell thick, and barriers, all show on a large map zoomed out", async (t) => {
    const { url, client } = await serve(t);
    const grid = { width: 3000, height: 3000 };
    const columns = Array.from({ length: 20 }, (_, i) => 100 + 137 * i);
    await client.upload("plain", { ...grid, index: false });
    await client.grid("plain").edit({
      edits: columns.slice(1).map((x) => ({ rect: [x, 0, 1, 3000], to: "wall" })),
      barriers: Array.from({ length: 40 }, (_, i) => ({
        between: [
          [100, 1480 + i],
          [101, 1480 + i],
        ],
      })),
    });
    const page = await visit(t, `${url}/#plain?start=0,0&goal=5,0`);
    await shows(page, "Cost", "5");
    const [from, to] = [
      await pixelOf(page, [30, 1500], grid),
      await pixelOf(page, [2970, 1500], grid),
    ];
    const row = await coloursFrom(page, from, Math.floor(to[0] - from[0]));
    const dark = row.map((colour) => (colour < "#a0" ? "#" : ".")).join("");
    assert.equal(dark.match(/#+/g)?.length, columns.length, dark);
  });

  test("a narrow screen shows the cost and the keys, and a pinch zooms", async (t) => {
    const { page, client } = await visitYard(t, { screen: NARROW });
    assert.equal(await page.locator("#gist").innerText(), "Cost 8");
    for (const id of ["#gist", "#keys", "#zoom"]) {
      const { x = -1, y = 0, width = 0, height = 0 } = (await page.locator(id).boundingBox()) ?? {};
      assert.ok(x >= 0 && x + width <= 400 && y + height <= NARROW.viewport.height, id);
    }

    await pick(page, "Wall");
    const [[x, y], edge] = [await pixelOf(page, [3, 0]), await pixelOf(page, [6, 0])];
    const screen = await page.context().newCDPSession(page);
    /** @type {(type: "touchStart" | "touchMove" | "touchEnd", spans: number[]) => Promise<unknown>} */
    const touch = (type, spans) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: spans.map((dx, id) => ({ x: x + dx, y, id })),
      });
    await touch("touchStart", [-40, 40]);
    await touch("touchMove", [-70, 70]);
    await touch("touchEnd", []);
    await page.mouse.move(...edge);
    await page.locator("#cursor", { hasText: /^5, 0/ }).waitFor();
    assert.equal((await client.list()).grids.length, 1, "a pinch paints nothing");
  });
});
