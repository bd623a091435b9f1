// What the playground's tests share: a real Chromium, and what a user does in it.
/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe } from "node:test";
import { chromium } from "playwright-core";
import { Camera } from "../../server/web/playground/camera.js";
import { Tiling } from "../../server/web/playground/tiling.js";
import { PATIENCE_MS, serve, tool, until } from "./support.js";

export const YARD = { rows: [".......", ".#####.", "......."] };
export const NARROW = { viewport: { width: 400, height: 760 }, hasTouch: true };

/** @type {Browser} */
let browser;

/** @param {string} title @param {() => void} tests */
export function inBrowser(title, tests) {
  const program = tool("chromium", "chromium-browser", "google-chrome");
  void describe(title, program.needed, () => {
    before(async () => {
      browser = await chromium.launch({
        executablePath: program.path,
        args: ["--disable-gpu", "--disable-quic"],
        timeout: PATIENCE_MS,
      });
    });
    after(() => browser.close());
    tests();
  });
}

/**
 * Opens the page in a browser of its own. A script error or a request to elsewhere fails the test.
 * @param {TestContext} t
 * @param {string} url
 * @param {BrowserContextOptions} [options]
 */
export async function visit(t, url, options) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const viewport = { width: 1200, height: 720 };
  const page = await browser.newPage({ viewport, permissions, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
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
 * @param {{ token?: string, durable?: boolean, screen?: BrowserContextOptions }} [options]
 */
export async function visitYard(t, options) {
  const server = await serve(t, options);
  // An index that came later would make the page ask again, in the middle of a test.
  await server.client.upload("yard", YARD, { wait: "index" });
  const page = await visit(t, server.url, options?.screen);
  if (!options?.token) await shows(page, "Cost", "8");
  return { ...server, page };
}

/**
 * Waits for a row of the results.
 * @param {Page} page
 * @param {string} heading
 * @param {string} value A pattern.
 */
export const shows = (page, heading, value) =>
  page.locator("#results tr", { hasText: new RegExp(`^${heading}${value}$`) }).waitFor();

/** @param {Page} page @param {string} words */
export const says = (page, words) => page.locator("#results").getByText(words).waitFor();

/** @param {Page} page @param {string} words */
export const warns = (page, words) => page.getByRole("alert").getByText(words).waitFor();

/** @param {Page} page */
export const hasNoNotice = (page) => page.locator("#notice:empty").waitFor({ state: "attached" });

/** @param {Page} page @param {string} name */
export const pick = (page, name) => page.getByRole("radio", { name, exact: true }).check();

/** @param {Page} page @param {string} name */
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @param {Page} page */
export const menuOf = (page) => page.getByLabel("Grid", { exact: true });

/** @param {Page} page */
export const nameOnShow = (page) => new URL(page.url()).hash.slice(1).split("?")[0];

/** @param {Page} page @param {string} keys Parted by spaces. */
export async function type(page, keys) {
  for (const key of keys.split(" ")) await page.locator("#board").press(key);
}

/** @param {Page} page @param {string} token */
export async function giveToken(page, token) {
  await page.getByRole("dialog").getByLabel("Token", { exact: true }).fill(token);
  await page.keyboard.press("Enter");
}

/** @param {Page} page @param {Record<string, string | Buffer>} files */
export const openFiles = (page, files) =>
  page.locator("#file").setInputFiles(
    Object.entries(files).map(([name, contents]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(contents),
    })),
  );

/**
 * Where a cell's middle is on the screen, while the map is fitted.
 * @param {Page} page
 * @param {number[]} cell On squares, a fraction gives a place between cells.
 * @param {object} grid Its size and geometry, as an export has them.
 * @returns {Promise<[number, number]>}
 */
export async function pixelOf(page, cell, grid = { width: 7, height: 3 }) {
  await nextFrame(page);
  const box = await page.locator("#board").boundingBox();
  assert.ok(box);
  const tiling = new Tiling(/** @type {ConstructorParameters<typeof Tiling>[0]} */ (grid));
  const camera = new Camera();
  camera.fit(tiling.size, { left: 0, top: 0, ...box });
  const [x, y] = tiling.centre(cell);
  return [
    box.x + box.width / 2 + (x - camera.x) * camera.scale,
    box.y + box.height / 2 + (y - camera.y) * camera.scale,
  ];
}

/** @param {Page} page @param {number[]} cell @param {object} [grid] */
export const clickCell = async (page, cell, grid) =>
  page.mouse.click(...(await pixelOf(page, cell, grid)));

/** @param {Page} page @param {[number, number]} from @param {[number, number]} to */
export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

/** Waits until what has changed is drawn. @param {Page} page */
export const nextFrame = (page) =>
  page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );

/**
 * The colours along a row of the screen, as #rrggbb.
 * @param {Page} page
 * @param {[number, number]} pixel
 */
export async function coloursFrom(page, [x, y], width = 1) {
  await nextFrame(page);
  return page.locator("#board").evaluate(
    (/** @type {HTMLCanvasElement} */ canvas, [x, y, width]) => {
      const { left, top } = canvas.getBoundingClientRect();
      const { data = [] } =
        canvas.getContext("2d")?.getImageData(x - left, y - top, width, 1) ?? {};
      const hex = [...data].map((byte) => byte.toString(16).padStart(2, "0"));
      return Array.from({ length: width }, (_, i) => `#${hex.slice(4 * i, 4 * i + 3).join("")}`);
    },
    [x, y, width],
  );
}

/**
 * Waits until a pixel has one of the style sheet's colours or, with `is` false, has not.
 * @param {Page} page
 * @param {[number, number]} pixel
 * @param {string} name
 */
export async function isColoured(page, pixel, name, is = true) {
  const wanted = await page.evaluate(
    (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim(),
    name,
  );
  await until(
    `${pixel.join()} is${is ? "" : " not"} ${name}`,
    async () => ((await coloursFrom(page, pixel))[0] === wanted) === is,
  );
}

/**
 * Holds the page's requests to some addresses, until the function that it gives is called.
 * @param {Page} page
 * @param {string | RegExp} addresses
 */
export async function hold(page, addresses) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(undefined)));
  await page.route(addresses, (route) => released.then(() => route.continue()));
  return release;
}

/** Keeps a picture, if GRIDPATH_SCREENSHOTS names a folder. @param {Page} page @param {string} name */
export async function photograph(page, name) {
  const folder = process.env.GRIDPATH_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}
