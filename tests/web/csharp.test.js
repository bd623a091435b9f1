// The C# client against the real server and a faulty mock. The checks are in csharp/Program.cs.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { run, serve, serveFaults, tool } from "./support.js";

const dotnet = tool("dotnet");
const OUTPUT = "tests/web/csharp/bin/Debug/net8.0";

/** @param {string[]} args @param {object} env */
const runDotnet = (args, env = {}) =>
  run(dotnet.path, args, {
    env: {
      DOTNET_CLI_TELEMETRY_OPTOUT: "1",
      DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1",
      ...env,
    },
  });

describe("the C# client", dotnet.needed, () => {
  // The analyzers are slow, and are the lint's to run.
  before(() =>
    runDotnet([
      "build",
      "tests/web/csharp",
      "--disable-build-servers",
      "-m:1",
      "-p:RunAnalyzers=false",
    ]),
  );

  test("its example runs", async (t) => {
    const { url } = await serve(t);
    assert.equal(
      await runDotnet([`${OUTPUT}/Example.dll`], { GRIDPATH_URL: url }),
      "found 4\nwould_block",
    );
  });

  test("every operation works", async (t) => {
    const { url } = await serve(t, { token: "secret" });
    assert.equal(await runDotnet([`${OUTPUT}/Checks.dll`, "operations", url]), "passed");
  });

  test("worlds are uploaded, edited and asked", async (t) => {
    const { url } = await serve(t, { token: "secret" });
    assert.equal(await runDotnet([`${OUTPUT}/Checks.dll`, "worlds", url]), "passed");
  });

  test("tactics are asked", async (t) => {
    const { url } = await serve(t, { token: "secret" });
    assert.equal(await runDotnet([`${OUTPUT}/Checks.dll`, "tactics", url]), "passed");
  });

  test("a program that knows nothing of worlds works as it did", async (t) => {
    const { url } = await serveFaults(t);
    assert.equal(await runDotnet([`${OUTPUT}/Checks.dll`, "flat", url]), "passed");
  });

  test("it times out, and repeats only what is safe", async (t) => {
    const { url, requests } = await serveFaults(t);
    assert.equal(await runDotnet([`${OUTPUT}/Checks.dll`, "faults", url]), "passed");
    assert.deepEqual([requests["drop-read"], requests.overloaded], [3, 3]);
    assert.deepEqual(
      [requests["drop-write"], requests["drop-delete"], requests.store_unavailable],
      [1, 1, 1],
    );
  });

  test("it keeps its connection", async (t) => {
    const { url, sockets } = await serveFaults(t);
    assert.equal(await runDotnet([`${OUTPUT}/Checks.dll`, "many", url]), "passed");
    assert.equal(sockets.size, 1);
  });
});
