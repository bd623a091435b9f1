// The playground's game of tower defence.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  click,
  clickCell,
  hasNoNotice,
  inBrowser,
  nameOnShow,
  photograph,
  pick,
  says,
  shows,
  type,
  visit,
  visitYard,
  warns,
} from "./browser.js";
import { serve, until } from "./support.js";

/**
 * Builds at the cursor, once no creep is in the way.
 * @param {import("playwright-core").Page} page
 * @param {number} towers How many then stand.
 */
async function buildWhenFree(page, towers) {
  await until("the tower stands", async () => {
    const answered = page.waitForResponse((response) => response.request().method() === "PATCH");
    await type(page, "Space");
    return (await answered).ok();
  });
  await shows(page, "Towers", String(towers));
}

inBrowser("tower defence", () => {
  test("creeps re-route as towers go up, and the sealing tower is refused", async (t) => {
    const { url, client } = await serve(t);
    const page = await visit(t, `${url}/#sample-lane?mode=defence&start=2,8&goal=24,8`);
    await shows(page, "Lane cost", "44.00");
    // From now on there is always a creep before the gap, to be given a new route.
    await shows(page, "Creeps arrived", "[1-9]\\d*");
    assert.equal((await client.list()).grids.length, 1, "nothing is forked before a tower");

    // The first wall has a gap of three cells, from (9, 13) down.
    await type(page, "Shift+ArrowDown ArrowUp ArrowUp ArrowUp" + " ArrowRight".repeat(7));
    await buildWhenFree(page, 1);
    await shows(page, "Lane cost", "46.00");
    await type(page, "ArrowDown");
    await buildWhenFree(page, 2);
    await shows(page, "Lane cost", "48.00");
    await shows(page, "New routes pushed", "[1-9]\\d*");
    await type(page, "ArrowDown Space");
    await warns(page, "would seal the lane");
    await photograph(page, "towers");

    await type(page, "ArrowUp Space");
    await shows(page, "Lane cost", "46.00");
    await hasNoNotice(page);
    await click(page, "Back to the original");
    await shows(page, "Towers", "0");
    await shows(page, "Lane cost", "44.00");
  });

  test("a game goes on after a quick restart, and the lane goes round the next tower", async (t) => {
    const { page, kill, restart } = await visitYard(t, { durable: true });
    await type(page, "Shift+ArrowRight g");
    await pick(page, "Tower defence");
    await shows(page, "Lane cost", "6.00");
    await kill();
    await restart();
    await page.locator("#results").getByText("Waiting").waitFor({ state: "hidden" });
    const arrived = page.locator("#results tr", { hasText: "Creeps arrived" }).locator("td");
    const before = Number(await arrived.innerText());
    await until("more creeps arrive", async () => Number(await arrived.innerText()) > before + 1);

    await type(page, "ArrowLeft");
    await buildWhenFree(page, 1);
    await shows(page, "Lane cost", "10.00");
    await hasNoNotice(page);
  });

  test("what another client cut off does not stop building, and an erased tower is gone", async (t) => {
    const { url, client } = await serve(t);
    const grid = { width: 20, height: 3 };
    await client.upload("lane", { rows: [".".repeat(20), "#".repeat(20), ".".repeat(20)] });
    const page = await visit(t, `${url}/#lane?mode=defence&start=0,0&goal=19,0`);
    await shows(page, "Creeps arrived", "[1-9]\\d*");
    await clickCell(page, [3, 2], grid);
    await shows(page, "Towers", "1");

    const copy = client.grid(nameOnShow(page));
    await copy.edit({ edits: [{ at: [18, 0], to: "wall" }] });
    await says(page, "No route");
    await says(page, "Creeps with no way to the goal");
    await clickCell(page, [5, 2], grid);
    await shows(page, "Towers", "2");

    await copy.edit({ edits: [{ at: [3, 2], to: "open" }] });
    await shows(page, "Towers", "1");
  });
});
