import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, test, vi } from "vitest";
import { launchRun, previewPaths } from "../../src/launcher/index.js";
import {
  consuming,
  distPath,
  eventually,
  isAlive,
  isWindows,
  pipelineFile,
  start,
  toDisk,
  workspace,
} from "../support/cli.js";

const hostPath = distPath("runtime/host.js");

function launcher(parts, more = {}) {
  const space = workspace({ "a.ucd-pipeline.ts": pipelineFile("a", parts), ...more });
  vi.stubEnv("UCD_PIPELINES_CACHE_DIR", space.cache);
  const events = [];
  const launch = (request, options) =>
    launchRun(
      { root: space.root, targets: [], cache: true, ...request },
      {
        hostPath,
        onEvents: (batch) => void events.push(...batch),
        ...options,
      },
    );
  return { ...space, launch, events, ofType: (wanted) => events.filter(({ type }) => type === wanted) };
}

test("a run reports its plan and steps in order, and its outputs outlive it", async () => {
  const { launch, events, ofType, root, base } = launcher(
    { result: `["é", new Map()]`, options: consuming("b") },
    {
      "b.ucd-pipeline.ts": pipelineFile("b", { route: toDisk("b") }),
    },
  );
  const contentsFile = join(base, "contents");
  expect(
    await launch({ targets: [{ file: join(root, "a.ucd-pipeline.ts"), exportName: "pipeline" }], contentsFile }),
  ).toBe("completed");
  const steps = ["pipeline-started", "route-started", "outputs", "route-finished", "pipeline-finished"];
  expect([
    ...new Set(events.filter(({ pipeline, type }) => pipeline === 1 && type !== "progress").map(({ type }) => type)),
  ]).toEqual(steps);
  expect(ofType("planned")).toMatchObject([
    { pipelines: [{ id: "b", project: root, sinkFolders: [join(root, "out")] }, { id: "a" }] },
  ]);
  const code = (id) => [join(root, `${id}.ucd-pipeline.ts`)];
  expect(ofType("planned")[0].pipelines).toMatchObject([
    { inputs: code("b"), publishers: [] },
    { inputs: code("a"), publishers: [0] },
  ]);
  const contents = readFileSync(contentsFile);
  const shown = ({ content, error }) =>
    content ? contents.toString("utf8", content.offset, content.offset + content.size) : error;
  expect(
    ofType("outputs")
      .flatMap(({ outputs }) => outputs)
      .map(shown),
  ).toEqual(["b", `"é"`, expect.stringMatching(/"r".*Map/)]);
});

test("an id that the project has twice is refused when one file is run, as on the command line", async () => {
  const { launch, events, root } = launcher({}, { "b.ucd-pipeline.ts": pipelineFile("a") });
  expect(await launch({ targets: [{ file: join(root, "a.ucd-pipeline.ts"), id: "a" }] })).toBe("failed");
  expect(JSON.stringify(events)).toMatch(/duplicate.*a.ucd-pipeline.ts.*b.ucd-pipeline.ts/);
});

test("a run of one file does not report another that is broken", async () => {
  const { launch, ofType, root } = launcher({}, { "b.ucd-pipeline.ts": "const = ;" });
  expect(await launch({ targets: [{ file: join(root, "a.ucd-pipeline.ts") }] })).toBe("completed");
  expect(ofType("load-failed")).toEqual([]);
});

test("nothing is written while the plan is being handled", async () => {
  const { launch, root } = launcher({ route: toDisk("a") });
  const controller = new AbortController();
  const onEvents = (events) =>
    events.some(({ type }) => type === "planned") ? new Promise(() => controller.abort()) : undefined;
  expect([await launch({}, { onEvents, signal: controller.signal }), existsSync(join(root, "out"))]).toEqual([
    "cancelled",
    false,
  ]);
});

test("the debugger is attached, on loopback, before user code loads", async () => {
  const { launch, root } = launcher({ head: `(await import("node:fs")).writeFileSync("loaded", "");` });
  const attachDebugger = vi.fn(async () => existsSync(join(root, "loaded")));
  expect(await launch({}, { attachDebugger })).toBe("completed");
  expect(attachDebugger).toHaveBeenCalledWith(expect.stringMatching(/^ws:\/\/127\.0\.0\.1:/));
  expect(attachDebugger).toHaveResolvedWith(false);
});

test.each([
  ["a crash", { result: `process.kill(process.pid, "SIGKILL")` }, {}, {}, /ended unexpectedly/],
  ["a missing Node", {}, {}, { nodePath: "/absent/node" }, /could not be started/],
  ["an unknown target", {}, { targets: [{ idOrName: "b" }] }, {}, /Available: "a"/],
])("%s is a refusal and a failed run", async (_, parts, request, options, message) => {
  const { launch, ofType } = launcher(parts);
  expect([await launch(request, options), ofType("refused")]).toMatchObject([
    "failed",
    [{ problem: { message: expect.stringMatching(message) } }],
  ]);
});

test("logs name their route, raw output arrives, and any meta can be sent", async () => {
  const result = `[process.stdout.write("raw"), console.warn("said %d", 1), ctx.logger.info("logged", { big: 1n, ctx })].length`;
  const { launch, ofType } = launcher({ result });
  expect(await launch()).toBe("completed");
  expect(
    ofType("log")
      .map(({ entry }) => entry)
      .sort((a, b) => a.message.localeCompare(b.message)),
  ).toMatchObject([
    { message: "logged", origin: "logger", routeId: "r", meta: { big: "1n" } },
    { message: "raw" },
    { message: "said 1", level: "warn", origin: "console", pipelineId: "a", routeId: "r", version: "1" },
  ]);
});

test("a flood of logs is bounded, and what is dropped is counted", async () => {
  const { launch, ofType } = launcher({ result: `Array.from({ length: 200_000 }, () => console.log("line")).length` });
  expect(await launch()).toBe("completed");
  const counts = ofType("log").map(({ entry }) => (entry.message === "line" ? 1 : Number.parseInt(entry.message)));
  expect(counts.length).toBeLessThan(50_000);
  expect(counts.reduce((sum, count) => sum + count)).toBe(200_000);
});

describe.skipIf(isWindows)("no process is left", () => {
  const head = `import { spawn } from "node:child_process"; import { writeFileSync } from "node:fs";
    function begin(loops) {
      writeFileSync("pids", JSON.stringify([process.pid, spawn("sleep", ["600"]).pid]));
      while (loops);
    }`;
  const pidsOf = (read) => eventually(() => JSON.parse(read("pids")));
  const expectGone = (pids) => eventually(() => expect(pids.filter(isAlive)).toEqual([]));

  test.each([
    ["completed", { head, result: "begin(false) ?? 1" }],
    ["cancelled", { head, result: "begin(true)" }],
    ["cancelled", { head: `${head} begin(true);` }],
  ])("by a run that is %s (%#)", async (status, parts) => {
    const { launch, read } = launcher(parts);
    const controller = new AbortController();
    const running = launch({}, { signal: controller.signal });
    const pids = await pidsOf(read);
    if (status === "cancelled") controller.abort();
    expect(await running).toBe(status);
    await expectGone(pids);
  });

  test("when the parent of a looping run is killed", async () => {
    const { root, base, env, read } = launcher({ head, result: "begin(true)" });
    const outfile = join(base, "launcher.cjs");
    buildSync({ entryPoints: [distPath("../runtime/src/launcher/index.ts")], bundle: true, platform: "node", outfile });
    const script =
      "require(process.argv[1]).launchRun({ root: process.argv[2], targets: [] }, { hostPath: process.argv[3], onEvents() {} })";
    const { child } = start(process.execPath, ["-e", script, outfile, root, hostPath], { env });
    const pids = await pidsOf(read);
    child.kill("SIGKILL");
    await expectGone(pids);
  });
});

describe("previewPaths", () => {
  const preview = (path) => {
    const { root } = launcher({ result: "process.abort()", route: `outputs: [{ path: ${path} }]` });
    const samples = ["1", "2"].map((version) => ({ version, filePath: "x/a.txt", property: "P" }));
    const request = {
      root,
      file: join(root, "a.ucd-pipeline.ts"),
      pipelineId: "a",
      routeId: "r",
      outputId: "output-1",
      samples,
    };
    return () => previewPaths(request, { hostPath });
  };

  test("calls the function for each sample and runs no route", async () => {
    const ask = preview(
      "({ version, file, property }) => version === '1' ? `${version}/${file.name}/${property}` : '../a'",
    );
    // A loaded machine may miss the time limit.
    await eventually(async () =>
      expect(await ask()).toEqual([{ path: "1/a.txt/P" }, { error: expect.stringContaining(`".."`) }]),
    );
  });

  test("gives up on a function that loops", async () => {
    expect(await preview("() => { for (;;); }")()).toEqual(
      [1, 2].map(() => ({ error: expect.stringContaining("2 seconds") })),
    );
  });
});
