// The playground in a real Chromium. Set GRIDPATH_SCREENSHOTS to a folder to keep pictures of it.
/** @import { TestContext } from "node:test" */
/** @import { Browser, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { chromium } from "playwright-core";
import { PATIENCE_MS, TOP, run, serve, tool, until } from "./support.js";

const program = tool("chromium", "chromium-browser", "google-chrome");
const YARD = { rows: [".......", ".#####.", "......."] };

/** @type {Browser} */
let browser;

/**
 * Opens the page. A script error or a request to anywhere else fails the test.
 * @param {TestContext} t
 * @param {string} url
 */
async function visit(t, url) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, permissions });
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/**
 * The page on a grid that it does not own, with S at the top left and G at the bottom right.
 * @param {TestContext} t
 * @param {{ token?: string, durable?: boolean }} [options]
 */
async function visitYard(t, options) {
  const server = await serve(t, options);
  // An index that came later would make the page ask again, in the middle of a test.
  await server.client.upload("yard", YARD, { wait: "index" });
  const page = await visit(t, server.url);
  if (!options?.token) await shows(page, "Cost", "8");
  return { ...server, page };
}

/**
 * Waits for a row of the results.
 * @param {Page} page
 * @param {string} heading
 * @param {string} value A pattern.
 */
const shows = (page, heading, value) =>
  page.locator("#results tr", { hasText: new RegExp(`^${heading}${value}$`) }).waitFor();

/** @param {Page} page @param {string} name */
const pick = (page, name) => page.getByRole("radio", { name }).check();

/** @param {Page} page @param {string} words */
const warns = (page, words) => page.getByRole("alert").getByText(words).waitFor();

/**
 * The middle of a cell of the yard on the screen, while the map is fitted.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 * @returns {Promise<[number, number]>}
 */
async function pixelOf(page, x, y) {
  const box = await page.locator("#board").boundingBox();
  assert.ok(box);
  const scale = 96; // A map this small is shown at the largest zoom.
  return [box.x + box.width / 2 + (x - 3) * scale, box.y + box.height / 2 + (y - 1) * scale];
}

/** @param {Page} page @param {[number, number]} from @param {[number, number]} to */
async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

/** @param {Page} page @param {string} keys Parted by spaces. */
async function type(page, keys) {
  for (const key of keys.split(" ")) await page.locator("#board").press(key);
}

/** @param {Page} page @param {string} token */
async function giveToken(page, token) {
  await page.getByRole("dialog").getByLabel("Token", { exact: true }).fill(token);
  await page.keyboard.press("Enter");
}

/** @param {Page} page @param {string} name */
async function photograph(page, name) {
  const folder = process.env.GRIDPATH_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

describe("the playground", program.needed, () => {
  before(async () => {
    browser = await chromium.launch({
      executablePath: program.path,
      args: ["--disable-gpu", "--disable-quic"],
      timeout: PATIENCE_MS,
    });
  });
  after(() => browser.close());

  test("an empty server shows a route on a sample, in each mode and theme", async (t) => {
    const page = await visit(t, (await serve(t)).url);
    await shows(page, "Cost", "[\\d.]+");
    await page.getByText("index: ready").waitFor();
    await photograph(page, "route");

    await pick(page, "Compare");
    await shows(page, "Index", ".+");
    const [astar, dfs, jps, index] = await page
      .locator("#results td:first-of-type")
      .allTextContents();
    assert.deepEqual([jps, index], [astar, astar]);
    assert.ok(Number(dfs) > Number(astar));
    await photograph(page, "compare");

    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator("html[data-theme=dark]").waitFor();
    await page.getByLabel("Grid", { exact: true }).selectOption("sample:valley");
    await shows(page, "Jump points", "–––");
    await photograph(page, "compare-dark");
    await pick(page, "Flow field");
    await shows(page, "Cells that lead to the goal", "[\\d,]{5}");
    await photograph(page, "flow-dark");
    await page.getByText("Light / dark").click();
    await page.locator("html[data-theme=light]").waitFor();
    await pick(page, "Reachable");
    await shows(page, "Cells in reach", "[\\d,]{3,}");
    await photograph(page, "reachable");
    await pick(page, "Chokepoints");
    await page.getByText("Only S and G themselves").waitFor();
  });

  test("the route follows a dragged marker, and painting forks unless told not to", async (t) => {
    const { page, client } = await visitYard(t);
    await drag(page, await pixelOf(page, 6, 2), await pixelOf(page, 6, 0));
    await shows(page, "Cost", "6");

    await pick(page, "Cost");
    await drag(page, await pixelOf(page, 2, 0), await pixelOf(page, 4, 0));
    await shows(page, "Cost", "10");
    const { grids } = await client.list({ prefix: "yard-fork" });
    await until(
      "the stroke is whole",
      async () => (await client.export(grids[0].name)).rows?.[0] === "..555..",
    );
    assert.equal((await client.summary("yard")).version, 1);

    await page.getByLabel("Grid", { exact: true }).selectOption("yard");
    await page.getByLabel("Paint on the original").check();
    await pick(page, "Wall");
    await page.mouse.click(...(await pixelOf(page, 3, 0)));
    await until(
      "the original has changed",
      async () => (await client.summary("yard")).version === 2,
    );
  });

  test("it works by keyboard, and follows another client's edit", async (t) => {
    const { page, client } = await visitYard(t);
    await client.grid("yard").edit({ edits: [{ at: [3, 2], to: "wall" }] });
    await page.getByText("version 2").waitFor();
    await pick(page, "Chokepoints");
    await shows(page, "Chokepoints", "9");
    await page.getByRole("radio", { name: "Chokepoints" }).press("ArrowLeft");
    await shows(page, "Cells in reach", "15");

    await pick(page, "Route");
    await type(page, "Shift+ArrowRight g ArrowLeft ArrowLeft s");
    await shows(page, "Cost", "2");
    await pick(page, "Wall");
    await type(page, "ArrowRight Space");
    await page.getByText("No route: walls cut the goal off.").waitFor();
  });

  test("it asks for a token, and its curl line works without holding the token", async (t) => {
    const { page } = await visitYard(t, { token: "secret" });
    await page.getByRole("button", { name: "Cancel" }).click();
    await warns(page, "Press “Token…”");
    await page.getByRole("button", { name: "Token…" }).click();
    await giveToken(page, "wrong");
    await page.getByText("The server refused that token.").waitFor();
    await photograph(page, "token");
    await giveToken(page, "secret");
    await shows(page, "Cost", "8");

    await page.getByRole("button", { name: "Copy" }).click();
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

  test("a read token may look, and is told why it may not paint", async (t) => {
    const { url, client } = await serve(t, { token: "secret", flags: ["--read-token", "guest"] });
    await client.upload("yard", YARD);
    const page = await visit(t, url);
    await giveToken(page, "guest");
    await shows(page, "Cost", "8");
    await pick(page, "Wall");
    await type(page, "ArrowRight Space");
    await warns(page, "need a token that may write");
  });

  test("the TypeScript client runs in the browser too", async (t) => {
    const { page } = await visitYard(t);
    await page.route("**/client/*", (route) =>
      route.fulfill({
        path: join(TOP, "proto/clients/typescript/dist", basename(route.request().url())),
      }),
    );
    const costs = await page.evaluate(async (url) => {
      const loaded = /** @type {unknown} */ (await import(url));
      const { Gridpath } = /** @type {typeof import("gridpath-client")} */ (loaded);
      const client = new Gridpath({ url: location.origin });
      const grids = [client.grid("yard"), client.stream().grid("yard")];
      return Promise.all(
        grids.map(async (grid) => (await grid.path({ start: [0, 0], goal: [6, 0] })).cost),
      );
    }, "/client/index.js");
    assert.deepEqual(costs, [6, 6]);
  });

  test("a dropped file opens, replaces nothing, and its symbols stay text", async (t) => {
    const { page, client } = await visitYard(t);
    const drop = (/** @type {string} */ contents) =>
      page.evaluate((text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "yard.json"));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
      }, contents);
    await drop(JSON.stringify({ cells: [["<b>x</b>", "<b>x</b>"]], legend: { "<b>x</b>": 3 } }));
    await shows(page, "Cost", "3");
    assert.equal(await page.locator("#legend").textContent(), "“<b>x</b>” cost 3");
    assert.equal((await client.summary("yard")).version, 1);

    await drop('{"rows":["...",".."]}');
    await warns(page, "row");
  });

  test("it says that it cannot show a world, and opens another grid", async (t) => {
    const { url, client } = await serve(t);
    await client.upload("a-hive", { ...YARD, layout: "hex-odd-r", top_left: [-1, 0] });
    await client.withFloors().upload("tower", { floors: [YARD, YARD] });
    await client.upload("yard", YARD, { wait: "index" });
    const page = await visit(t, url);
    await warns(
      page,
      "“a-hive” yet, as it has the layout hex-odd-r and its top left cell at -1, 0",
    );
    await shows(page, "Cost", "8");
    const menu = page.getByLabel("Grid", { exact: true });
    await menu.selectOption("tower");
    await warns(page, "cannot show “tower” yet, as it has floors");
    assert.equal(await menu.inputValue(), "yard");
  });

  test("it leaves a grid that gains a link while on show", async (t) => {
    const { page, client } = await visitYard(t);
    await client.grid("yard").edit({ links: [{ id: "jump", from: [0, 0], to: [6, 2] }] });
    await warns(page, "cannot show “yard” yet, as it has links");
    assert.match(page.url(), /#sample-/);
  });

  test("it says that the server has gone, and then that it has lost the grid", async (t) => {
    const { page, kill, restart } = await visitYard(t);
    await kill();
    await warns(page, "The server cannot be reached");
    await restart();
    await warns(page, 'there is no grid named "yard"');
  });

  test("a game starts again when the server is back", async (t) => {
    const { page, kill, restart } = await visitYard(t, { durable: true });
    await pick(page, "Tower defence");
    await shows(page, "Lane cost", "8.00");
    await Promise.all([page.waitForEvent("requestfailed"), kill()]);
    let answered = false;
    page.on("websocket", (socket) => socket.on("framereceived", () => (answered = true)));
    await restart();
    await until("a new stream is answered", () => answered);
    await page.locator("#notice").waitFor({ state: "hidden" });
  });

  test("the menu finds a new grid, where a cost is painted though 1 names a wall", async (t) => {
    const { page, client } = await visitYard(t);
    await client.upload("level", { cells: [[0, 0, 0, 0]], legend: { 0: 2, 1: "wall" } });
    const menu = page.getByLabel("Grid", { exact: true });
    await menu.focus();
    await menu.selectOption("level");
    await shows(page, "Cost", "6");
    await pick(page, "Cost");
    await page.getByLabel("Cost to paint").fill("1");
    await type(page, "ArrowRight Space");
    await shows(page, "Cost", "5");
  });

  test("creeps re-route as towers go up, and the sealing tower is refused", async (t) => {
    const page = await visit(t, (await serve(t)).url);
    await shows(page, "Cost", ".+");
    await page.getByLabel("Grid", { exact: true }).selectOption("sample:lane");
    await shows(page, "Cost", "44");
    await pick(page, "Tower defence");
    await shows(page, "Lane cost", "44.00");

    // From now on there is always a creep before the gap, to be given a new route.
    await shows(page, "Creeps arrived", "[1-9]\\d*");

    // The first wall has a gap of three cells, from (9, 13) down.
    await type(page, "Shift+ArrowDown ArrowUp ArrowUp ArrowUp" + " ArrowRight".repeat(7));
    const buildWhenFree = (/** @type {number} */ towers) =>
      until("the tower stands", async () => {
        const answered = page.waitForResponse(
          (response) => response.request().method() === "PATCH",
        );
        await type(page, "Space");
        return (await answered).ok();
      }).then(() => shows(page, "Towers", String(towers)));
    await buildWhenFree(1);
    await shows(page, "Lane cost", "46.00");
    await type(page, "ArrowDown");
    await buildWhenFree(2);
    await shows(page, "Lane cost", "48.00");
    await shows(page, "New routes pushed", "[1-9]\\d*");
    await type(page, "ArrowDown Space");
    await warns(page, "would seal the lane");
    await photograph(page, "defence");

    await type(page, "ArrowUp Space");
    await shows(page, "Lane cost", "46.00");
  });

  test("a 1024×1024 map zooms about the pointer, and pans", async (t) => {
    const page = await visit(t, (await serve(t)).url);
    await shows(page, "Cost", ".+");
    await page.getByLabel("Grid", { exact: true }).selectOption("sample:highlands");
    await shows(page, "Cost", "1,[\\d.]+");
    await photograph(page, "large");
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
});
