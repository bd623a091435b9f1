// The example game server, with scripted players, on a gridpath that is killed midway.
/** @import { Point } from "gridpath-client" */
/** @import { State } from "../../examples/tower-defence/dist/protocol.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Player } from "../../examples/tower-defence/dist/player.js";
import { ARENA, DEFAULT_RULES, HERO_START } from "../../examples/tower-defence/dist/rules.js";
import { startGameServer } from "../../examples/tower-defence/dist/server.js";
import { World } from "../../examples/tower-defence/dist/world.js";
import { PROGRAM, run, serve, until } from "./support.js";

/** Waves that never end and towers that do no harm, so that creeps are always under way. */
const ENDLESS = {
  ...DEFAULT_RULES,
  tickMs: 5,
  lives: 1e6,
  waves: 1e6,
  creepHealth: 1e6,
  startingGold: 1000,
};

/**
 * Builds as soon as no creep is on the cell.
 * @param {Player} player
 * @param {Point} at
 */
async function build(player, at) {
  /** @type {string | undefined} */
  let refused;
  await until(
    "the cell is free",
    async () => (refused = await player.send({ type: "build", at })) !== "occupied",
  );
  return refused;
}

/** @param {State[]} states */
function assertCreepsWalkedLegally(states) {
  /** @type {Map<number, Point>} */
  const lastSeen = new Map();
  for (const { tick, creeps, towers } of states) {
    for (const { id, at } of creeps) {
      const [[x, y], [lastX, lastY]] = [at, lastSeen.get(id) ?? at];
      const inWall =
        ARENA.rows[y][x] === "#" || towers.some((tower) => String(tower) === String(at));
      assert.ok(!inWall, `creep ${id} stands in a wall at ${x},${y} on tick ${tick}`);
      assert.ok(
        Math.abs(x - lastX) + Math.abs(y - lastY) <= 1,
        `creep ${id} jumped on tick ${tick}`,
      );
      lastSeen.set(id, at);
    }
  }
  assert.ok(lastSeen.size >= ENDLESS.creepsPerWave);
}

test("a match keeps its rules through a restart of gridpath", async (t) => {
  const gridpath = await serve(t, { durable: true });
  const game = await startGameServer(gridpath.client, 0, ENDLESS);
  t.after(game.close);
  /** @type {State[]} */
  const states = [];
  const now = () => states.at(-1) ?? { tick: 0, lives: ENDLESS.lives, towers: [], heroes: [] };
  const ticks = (/** @type {number} */ count, from = now().tick) =>
    until(`${count} ticks pass`, () => now().tick >= from + count);
  const ada = await Player.join(`${game.url}/one`, (state) => states.push(state));
  const [ben, stranger] = [
    await Player.join(`${game.url}/one`),
    await Player.join(`${game.url}/two`),
  ];
  assert.equal(ada.grid, ben.grid);

  await ticks(ENDLESS.ticksBetweenWaves + 20);
  assert.deepEqual(await Promise.all([build(ada, [5, 4]), build(ben, [10, 4])]), [
    undefined,
    undefined,
  ]);
  assert.equal(await build(ada, [8, 4]), "would_block");

  await gridpath.kill();
  const builtWhileDown = build(ben, [18, 7]);
  await ticks(100);
  await gridpath.restart();
  assert.equal(await builtWhileDown, undefined);
  // This seals the lane only together with the tower just built.
  assert.equal(await build(ada, [18, 1]), "would_block");
  assert.equal(await ada.send({ type: "sell", at: [5, 4] }), undefined);

  const move = (/** @type {Point[]} */ ...waypoints) => ada.send({ type: "move", waypoints });
  assert.equal(await move(HERO_START, [20, 3], [17, 3]), "blocked", "through a wall");
  assert.equal(await move(HERO_START, [20, 7], [22, 7], [22, 1]), "max_cost", "too far");
  assert.equal(await move([1, 1], [1, 2]), "not_there");
  assert.equal(await move(HERO_START, [20, 5]), undefined);

  const { lives } = now();
  await until(
    "a whole wave has reached the base",
    () => now().lives <= lives - ENDLESS.creepsPerWave,
  );
  assertCreepsWalkedLegally(states);
  assert.deepEqual(now().heroes, [[20, 5], HERO_START]);

  const towersIn = async (/** @type {string} */ grid) => {
    const { rows = [] } = await gridpath.client.export(grid);
    return rows.flatMap((row, y) =>
      [...row].flatMap((symbol, x) => (symbol === "T" ? [[x, y]] : [])),
    );
  };
  assert.deepEqual(now().towers, [
    [10, 4],
    [18, 7],
  ]);
  assert.deepEqual(await towersIn(ada.grid), now().towers);
  assert.deepEqual(await towersIn(stranger.grid), []);

  await game.close();
  assert.deepEqual((await gridpath.client.list({ prefix: "td-match" })).grids, []);
});

test("a creep waits before a tower that its flow field does not know of yet", () => {
  const world = new World(
    ENDLESS,
    ARENA.rows.map((row) => "6".repeat(row.length)),
  );
  const leaderAfterAWhile = () => {
    for (let i = 0; i < 100; i++) world.step();
    return world.creeps[0].at;
  };
  world.reserved = [3, 4];
  assert.deepEqual(leaderAfterAWhile(), [2, 4]);
  world.reserved = undefined;
  world.towers.push([6, 4]);
  assert.deepEqual(leaderAfterAWhile(), [5, 4]);
});

test("one command plays the demo to its end", async () => {
  const flags = ["--demo", "--port", "0", "--tick-ms", "10"];
  const printed = await run("examples/tower-defence/run", flags, {
    env: { GRIDPATH_BIN: PROGRAM },
  });
  assert.match(printed, /"at":\[8,4\]\} refused: (would_block|occupied)/);
  assert.match(printed, /The match is (won|lost)\./);
});

test("an unknown flag gets the usage", async () => {
  await assert.rejects(run("node", ["examples/tower-defence/dist/main.js", "--help"]), {
    code: 2,
    stderr: /\nUsage: run /,
  });
});
