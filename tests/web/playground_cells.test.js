// The playground's copy of a grid agrees with the server's, on every layout and after any edits.
/** @import { Barrier, Export, Patch } from "../../server/web/playground/types.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Cells } from "../../server/web/playground/cells.js";
import { serve } from "./support.js";

const LAYOUTS = ["square"].concat(
  ["hex", "staggered"].flatMap((kind) =>
    ["odd-r", "even-r", "odd-q", "even-q"].map((rest) => `${kind}-${rest}`),
  ),
);
const [LEFT, TOP, SIDE] = [-3, 5, 6];

/** Whole numbers below a bound, the same on each run. @param {number} state */
const seeded = (state) => (/** @type {number} */ bound) =>
  (state = (state * 48271) % 2147483647) % bound;

/** @param {string} url @param {string} method @param {object} [body] @returns {Promise<unknown>} */
async function ask(url, method, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  assert.ok(response.ok, `${JSON.stringify(body)}: ${await response.clone().text()}`);
  return response.json();
}

/** @param {string} grid */
const cellsOf = async (grid) =>
  new Cells(/** @type {Export} */ (await ask(`${grid}/export`, "GET")));

/** @param {Cells} cells */
const contentsOf = ({ terrainIndex, terrains, links, barredSteps }) => ({
  cells: [...terrainIndex].map((index) => terrains[index]),
  links,
  steps: new Set(barredSteps.keys()),
});

/** @param {Cells} cells @param {(bound: number) => number} below @returns {Patch} */
function randomPatch({ tiling, links }, below) {
  const cell = () => tiling.cell(LEFT + below(SIDE - 1), TOP + below(SIDE - 1), below(2));
  const at = cell();
  const to = ["wall", "open", 7, 2.5, "mud", "é"][below(6)];
  const beside = tiling
    .neighbours(at)
    .map((it) => tiling.wrapped(it))
    .filter((it) => tiling.contains(it));
  /** @type {Barrier[]} */
  const barriers = beside
    .slice(below(2))
    .map((it) => ({ between: [at, it], one_way: below(2) === 0 }));
  return [
    {
      edits: [
        { at, to },
        { at: cell(), to: "wall" },
      ],
    },
    { edits: [{ rect: [at[0], at[1], 2, 2, at[2] ?? 0], to }] },
    { edits: [{ at, rows: ["é#", "3."] }] },
    { legend: { mud: below(3) || /** @type {const} */ ("wall") } },
    {
      links: [
        {
          id: `link${below(3)}`,
          from: at,
          to: tiling.cell(LEFT + SIDE - 1, TOP),
          cost: 1 + below(3),
          one_way: below(2) === 0,
        },
      ],
    },
    links.size > 0 ? { remove_links: [...links.keys()].slice(0, 1) } : { barriers },
    { barriers },
    { remove_barriers: barriers },
  ][below(8)];
}

for (const [seed, layout] of LAYOUTS.entries()) {
  test(`the page's cells on ${layout} match the server's`, async (t) => {
    const grid = `${(await serve(t)).url}/v1/grids/world`;
    const sheet = { rows: Array.from({ length: SIDE }, () => ".".repeat(SIDE)) };
    await ask(grid, "PUT", {
      floors: [sheet, sheet],
      layout,
      wrap: "xy",
      top_left: [LEFT, TOP],
      legend: { mud: 4, é: 2 },
    });
    const cells = await cellsOf(grid);
    const { tiling } = cells;

    for (let i = 0; i < SIDE * SIDE; i++) {
      const start = tiling.cell(LEFT + (i % SIDE), TOP + Math.floor(i / SIDE), i % 2);
      const answer = /** @type {{ cells: number[][] }} */ (
        await ask(`${grid}/reachable`, "POST", { start, max_cost: 1 })
      );
      const drawn = [start, ...tiling.neighbours(start).map((cell) => tiling.wrapped(cell))];
      assert.deepEqual(
        new Set(drawn.map(String)),
        new Set(answer.cells.map((it) => String(it.slice(0, 3)))),
      );
      assert.deepEqual(tiling.cellAt(tiling.centre(start)), start);
    }

    const below = seeded(seed + 1);
    for (let round = 0, after = 1; round < 60; round++) {
      await ask(grid, "PATCH", randomPatch(cells, below));
      const { changes } = /** @type {{ changes: { patch: Patch }[] }} */ (
        await ask(`${grid}/history?after=${after}`, "GET")
      );
      for (const { patch } of changes) cells.apply(patch);
      after += changes.length;
      assert.deepEqual(contentsOf(cells), contentsOf(await cellsOf(grid)), JSON.stringify(changes));
    }
    await ask(`${grid}-saved`, "PUT", cells.toUpload());
    assert.deepEqual(await ask(`${grid}-saved/export`, "GET"), await ask(`${grid}/export`, "GET"));
  });
}
