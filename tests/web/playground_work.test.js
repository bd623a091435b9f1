// The playground loses no work: copies, the address, and paint during an outage.
/** @import { Page, Route } from "playwright-core" */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Gridpath } from "gridpath-client";
import {
  YARD,
  click,
  clickCell,
  drag,
  giveToken,
  hasNoNotice,
  hold,
  inBrowser,
  menuOf,
  nameOnShow,
  photograph,
  pick,
  pixelOf,
  shows,
  type,
  visit,
  visitYard,
  warns,
} from "./browser.js";
import { serve, until } from "./support.js";

const WEEK_S = 7 * 24 * 3600;

/** @param {Gridpath} client */
const namesOn = async (client) => (await client.list()).grids.map(({ name }) => name);

/** @param {Page} page */
async function downloadFrom(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  return readFile(await download.path());
}

/** @param {Page} page @param {string} name */
async function giveName(page, name) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
}

inBrowser("work in the playground", () => {
  test("a painted copy can be downloaded, kept under a name, and deleted", async (t) => {
    const { page, client } = await visitYard(t);
    await pick(page, "Cost");
    await drag(page, await pixelOf(page, [3, 0]), await pixelOf(page, [3, 2]));
    await shows(page, "Cost", "12");
    const copy = nameOnShow(page);
    assert.equal((await client.summary(copy)).ttl_s, WEEK_S);

    await client.upload("again", await downloadFrom(page));
    assert.deepEqual((await client.export("again")).rows, ["...5...", ".##5##.", "...5..."]);

    await click(page, "Keep…");
    for (const name of ["again", "sample-maze"]) {
      await giveName(page, name);
      await warns(page, `The name “${name}” is taken.`);
    }
    await giveName(page, "mine");
    await page.getByText("kept until it is deleted").waitFor();
    await shows(page, "Cost", "12");
    assert.deepEqual(await namesOn(client), ["again", "mine", "yard", copy]);
    assert.equal((await client.summary("mine")).ttl_s, undefined);
    await hasNoNotice(page);

    page.on("dialog", (question) => void question.accept());
    await click(page, "Delete");
    await until("another grid is on show", () => nameOnShow(page) !== "mine");
    assert.deepEqual(await namesOn(client), ["again", "yard", copy]);
    await hasNoNotice(page);
  });

  test("Keep takes the version on show, and waits for paint that is on its way", async (t) => {
    const { page, client } = await visitYard(t);
    await pick(page, "Wall");
    await clickCell(page, [1, 0]);
    await page.getByText("2, now").waitFor();
    const release = await hold(page, /\/yard-fork-\w+$/);
    await clickCell(page, [2, 0]);
    await click(page, "Keep…");
    await giveName(page, "both");
    release();
    await until("the copy is on show", () => nameOnShow(page) === "both");
    assert.equal((await client.export("both")).rows?.[0], ".##....");

    await page.goBack();
    await page.getByText("3, now").waitFor();
    await page.getByLabel("Version").fill("2");
    await page.getByText("2 of 3").waitFor();
    await click(page, "Keep…");
    await giveName(page, "first");
    await until("the copy is on show", () => nameOnShow(page) === "first");
    assert.equal((await client.export("first")).rows?.[0], ".#.....");
  });

  test("a copy that the server has lost can still be downloaded", async (t) => {
    const { page, client, kill, restart } = await visitYard(t);
    await pick(page, "Wall");
    await clickCell(page, [1, 0]);
    await page.getByText("2, now").waitFor();
    await kill();
    await restart();
    await page.getByText("Download saves what is on show").waitFor();
    await client.upload("saved", await downloadFrom(page));
    assert.equal((await client.export("saved")).rows?.[0], ".#.....");
  });

  test("a fork whose answer was lost is not made twice", async (t) => {
    const { page, client } = await visitYard(t);
    const lose = (/** @type {Route} */ route) => route.fetch().then(() => route.abort());
    await page.route(/\/yard-fork-/, lose, { times: 1 });
    await pick(page, "Wall");
    await clickCell(page, [1, 0]);
    await page.getByText("2, now").waitFor();
    assert.deepEqual(await namesOn(client), ["yard", nameOnShow(page)]);
  });

  test("an edit never lands on another grid that has taken the name", async (t) => {
    const { page, client } = await visitYard(t);
    await pick(page, "Wall");
    await clickCell(page, [1, 0]);
    await page.getByText("2, now").waitFor();
    const name = nameOnShow(page);
    const release = await hold(page, `**/${name}`);
    await Promise.all([
      page.waitForRequest((it) => it.method() === "PATCH"),
      clickCell(page, [2, 0]),
    ]);
    await client.delete(name);
    await client.upload(name, YARD);
    release();
    await warns(page, "Your edit was not made");
    assert.equal((await client.summary(name)).version, 1);
  });

  test("held paint goes to the version that it was made on, also after a new token", async (t) => {
    const { page, url, client, kill, restart } = await visitYard(t, { durable: true });
    await client.grid("yard").edit({ edits: [{ at: [0, 2], to: 2 }] });
    await page.getByText("2, now").waitFor();
    await page.getByLabel("Version").fill("1");
    await page.getByText("1 of 2").waitFor();
    await pick(page, "Wall");
    await kill();
    await clickCell(page, [1, 0]);
    await page.getByLabel("Version").fill("2");
    await page.getByText("2, now").waitFor();
    await clickCell(page, [2, 0]);
    await warns(page, "not saved yet");
    await restart("secret");
    await giveToken(page, "secret");

    const owner = new Gridpath({ url, token: "secret" });
    await until("a fork is on show", () => nameOnShow(page) !== "yard");
    await page.getByText("2, now").waitFor();
    await page.getByText("not saved yet").waitFor({ state: "hidden" });
    const present = nameOnShow(page);
    assert.deepEqual((await owner.export(present)).rows, ["..#....", ".#####.", "2......"]);
    await click(page, "Open it");
    await until("the other fork is on show", () => nameOnShow(page) !== present);
    assert.deepEqual((await owner.export(nameOnShow(page))).rows, [
      ".#.....",
      ".#####.",
      ".......",
    ]);
  });

  test("a grid on show is kept in use, even in a hidden tab", async (t) => {
    const { page } = await visitYard(t);
    await page.clock.install();
    await page.reload();
    await shows(page, "Cost", "8");
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await Promise.all([page.waitForRequest("**/v1/grids/yard"), page.clock.fastForward("10:00")]);
  });

  test("the address restores the query: on reload, by Back, and for someone else", async (t) => {
    const { page } = await visitYard(t);
    await type(page, "Shift+ArrowRight g");
    await shows(page, "Cost", "6");
    await page.getByLabel("Algorithm").selectOption("dijkstra");
    await shows(page, "Method", "dijkstra");

    const other = await visit(t, page.url());
    await page.reload();
    for (const each of [page, other]) {
      await shows(each, "Method", "dijkstra");
      await shows(each, "Cost", "6");
    }
    await page.goBack();
    await shows(page, "Method", "index");
    await page.goBack();
    await shows(page, "Cost", "8");
  });

  test("a garbled address still opens its grid", async (t) => {
    const { page, url } = await visitYard(t);
    await page.goto(`${url}/#yard?mode=<b>&start=99,x&goal=6,0&algorithm=no&zone=1&version=-3`);
    await shows(page, "Cost", "6");
    await page.goto(`${url}/#nowhere`);
    await warns(page, 'there is no grid named "nowhere"');
    await menuOf(page).selectOption("yard");
    await shows(page, "Cost", "8");
    await hasNoNotice(page);
  });

  test("markers and towers outlast a reload and a new token, and towers can be sold", async (t) => {
    const { url, client } = await serve(t, { token: "secret" });
    await client.upload("yard", YARD);
    const page = await visit(t, `${url}/#yard?mode=defence&start=0,0&goal=0,1`);
    await giveToken(page, "secret");
    await shows(page, "Lane cost", "1.00");
    await clickCell(page, [4, 0]);
    await shows(page, "Towers", "1");

    await page.reload();
    await shows(page, "Towers", "1");
    await click(page, "Token…");
    await Promise.all([page.waitForResponse(/\/export/), giveToken(page, "secret")]);
    await shows(page, "Lane cost", "1.00");
    await clickCell(page, [4, 0]);
    await shows(page, "Towers", "0");
    assert.deepEqual((await client.export(nameOnShow(page))).rows, YARD.rows);
  });

  test("a stroke painted during an outage is held, and sent when the server is back", async (t) => {
    const { page, client, kill, restart } = await visitYard(t, { durable: true });
    await pick(page, "Cost");
    await kill();
    await warns(page, "The server cannot be reached");
    await drag(page, await pixelOf(page, [3, 0]), await pixelOf(page, [3, 2]));
    await warns(page, "Your edits are not saved yet");
    await photograph(page, "outage");
    await restart();
    await shows(page, "Cost", "12");
    await hasNoNotice(page);
    assert.deepEqual((await client.export(nameOnShow(page))).rows, [
      "...5...",
      ".##5##.",
      "...5...",
    ]);
  });

  test("a second click undoes a thin wall or a link that is still held", async (t) => {
    const { page, client } = await visitYard(t);
    await page.getByLabel("More tools").check();
    const release = await hold(page, /yard-fork/);
    await pick(page, "Thin wall");
    for (const x of [2.4, 2.6, 4.4]) await clickCell(page, [x, 0]);
    await pick(page, "Link");
    for (const x of [1, 5, 1, 0, 6]) await clickCell(page, [x, 2]);
    release();
    await shows(page, "Cost", "3");
    const { barriers, links } = await client.export(nameOnShow(page));
    assert.deepEqual(
      barriers?.map(({ between }) => between.map((end) => JSON.stringify(end)).sort()),
      [["[4,0]", "[5,0]"]],
    );
    assert.deepEqual(
      links?.map(({ from, to }) => JSON.stringify([from, to])),
      ["[[0,2],[6,2]]"],
    );
  });
});
