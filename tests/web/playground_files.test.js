// Opening map files in the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  click,
  inBrowser,
  nameOnShow,
  openFiles,
  photograph,
  shows,
  visitYard,
  warns,
} from "./browser.js";

/** @param {import("playwright-core").Page} page @param {string} name @param {string} text */
const drop = (page, name, text) =>
  page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, text],
  );

inBrowser("files in the playground", () => {
  test("an opened file gets a usable name, replaces nothing, and expires unless kept", async (t) => {
    const { page, client } = await visitYard(t);
    await openFiles(page, { "地图.txt": "..." });
    await shows(page, "Cost", "2");
    assert.equal(nameOnShow(page), "map");
    assert.equal((await client.summary("map")).ttl_s, 7 * 24 * 3600);
    await click(page, "Keep…");
    await page.keyboard.press("Enter");
    await page.getByText("kept until it is deleted").waitFor();
    assert.equal((await client.summary("map")).ttl_s, undefined);

    const map = JSON.stringify({ cells: [["<b>x</b>", "<b>x</b>"]], legend: { "<b>x</b>": 3 } });
    await drop(page, "yard.json", map);
    await shows(page, "Cost", "3");
    assert.equal(await page.locator("#legend").textContent(), "“<b>x</b>” cost 3");
    assert.equal((await client.summary("yard")).version, 1);
  });

  test("file options are asked for beside the error, and serve only that file", async (t) => {
    const { page } = await visitYard(t);
    await openFiles(page, { "level.csv": "-1,-1,-1\n7,7,-1\n" });
    await warns(page, "empty=-1");
    await photograph(page, "file-options");
    await page.keyboard.type("empty=-1");
    await page.keyboard.press("Enter");
    await shows(page, "Cost", "3");

    await openFiles(page, { "costs.csv": "1,2,3\n" });
    await shows(page, "Cost", "5");

    await openFiles(page, { "bad.csv": "-1,7\n" });
    await warns(page, "empty=-1");
    await drop(page, "good.txt", "..");
    await shows(page, "Cost", "1");
  });

  test("a map is opened with the tileset that it names, given afterwards", async (t) => {
    const { page } = await visitYard(t);
    const map = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="tiles.tsx"/>
      <layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,2,1</data></layer></map>`;
    const tiles = `<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="2">
      <tile id="1"><properties><property name="cost" value="4"/></properties></tile></tileset>`;
    await openFiles(page, { "level.tmx": map });
    await warns(page, "tiles.tsx");
    await drop(page, "tiles.tsx", tiles);
    await shows(page, "Cost", "6");
    assert.equal(nameOnShow(page), "level");
  });

  for (const isKept of [false, true]) {
    test(`options after a warning ${isKept ? "leave a kept" : "replace the first"} try`, async (t) => {
      const { page, client } = await visitYard(t);
      await openFiles(page, { "room.csv": "1,1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1\n" });
      await warns(page, "empty=0");
      if (isKept) {
        await click(page, "Keep…");
        await page.keyboard.press("Enter");
        await page.getByText("kept until it is deleted").waitFor();
      }
      await click(page, "Change options…");
      await page.keyboard.type("empty=0");
      const deleted = page.waitForResponse((it) => it.request().method() === "DELETE");
      await Promise.all([deleted, page.keyboard.press("Enter")]);
      await shows(page, "Cost", "2");
      assert.equal((await client.list({ prefix: "room" })).grids.length, isKept ? 2 : 1);
    });
  }
});
