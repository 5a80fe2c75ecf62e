import { join } from "node:path";
import { expect, test } from "vitest";
import { consuming, pipelineFile, toDisk, workspace } from "../support/cli.js";
import { filesIn } from "../support/folders.js";

const PAIR = {
  "a.ucd-pipeline.ts": pipelineFile("consumer", {
    result: "`saw ${ctx.file.path}`",
    options: `name: "The Consumer", ${consuming("publisher")}`,
  }),
  "sub/b.ucd-pipeline.ts": pipelineFile("publisher", { route: toDisk("{version}.txt") }),
  "z.ucd-pipeline.ts": pipelineFile("other"),
};

test.each([
  [["run"], ["publisher", "consumer", "other"]],
  [
    ["run", "consumer"],
    ["publisher", "consumer"],
  ],
  [
    ["run", "The Consumer", "publisher", "consumer"],
    ["publisher", "consumer"],
  ],
  [["pipelines", "run", "other"], ["other"]],
])("%j runs %j, printing a plain line for each", async (args, ids) => {
  const lines = ids.map((id) => `${id}: completed.*\n`).join("");
  expect(await workspace(PAIR).cli(...args)).toMatchObject({
    code: 0,
    stderr: "",
    stdout: expect.stringMatching(`^${lines}$`),
  });
});

test("run --json prints each result, with data only under --data", async () => {
  const { cli, root } = workspace(PAIR);
  const output = {
    pipelineId: "publisher",
    routeId: "r",
    outputId: "file",
    outputIndex: 0,
    version: "1",
    sink: "filesystem",
    format: "text",
  };
  const counts = {
    totalRoutes: 1,
    cached: 0,
    totalFiles: 1,
    matchedFiles: 1,
    skippedFiles: 0,
    fallbackFiles: 0,
    totalOutputs: 1,
  };
  const result = {
    id: "publisher",
    status: "completed",
    outputManifest: [{ ...output, locator: join(root, "out/1.txt"), status: "written" }],
    errors: [],
    warnings: [],
    summary: { versions: ["1"], ...counts, durationMs: expect.any(Number) },
  };
  for (const [flags, expected] of [
    [[], result],
    [["--data"], { ...result, data: ["publisher"] }],
  ]) {
    expect(JSON.parse((await cli("run", "publisher", "--json", ...flags)).stdout)).toEqual({
      status: "completed",
      pipelines: [expected],
    });
  }
});

test("--data says which result it cannot show", async () => {
  const { json } = workspace({ "a.ucd-pipeline.ts": pipelineFile("a", { result: "[1n, 2]" }) });
  expect(await json("run", "--data")).toMatchObject({
    code: 0,
    pipelines: [{ data: [null, 2], warnings: [{ routeId: "r" }] }],
  });
});

test("--versions replaces the publisher's versions too", async () => {
  const { data, root } = workspace(PAIR);
  expect(await data("consumer", "--versions", "2")).toEqual([
    "publisher",
    "saw pipeline-output/publisher/file/0/2.txt",
  ]);
  await data("publisher", "--versions", "1, 2");
  expect(filesIn(join(root, "out"))).toEqual(["1.txt", "2.txt"]);
});

test("list shows pipelines, routes and outputs, and runs none", async () => {
  const { cli, write, root } = workspace({ "sub/b.ucd-pipeline.ts": PAIR["sub/b.ucd-pipeline.ts"] });
  expect(await cli("list")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/publisher.*sub\/b.ucd-pipeline.ts[^]*r → file/),
  });
  write({ "bad.ucd-pipeline.ts": `console.log("noise"); throw new Error("boom");` });
  const { code, stdout } = await cli("list", "--json");
  expect([code, JSON.parse(stdout)]).toEqual([
    1,
    {
      pipelines: [
        {
          id: "publisher",
          name: "A pipeline",
          file: "sub/b.ucd-pipeline.ts",
          versions: ["1"],
          routes: [{ id: "r", outputs: ["file"] }],
        },
      ],
      errors: [{ file: "bad.ucd-pipeline.ts", message: expect.stringContaining("boom") }],
    },
  ]);
  expect(filesIn(root)).toHaveLength(2);
});

test.each([
  [[], 2, /command/],
  [["rnu"], 2, /Did you mean "run"/],
  [["run", "--jsno"], 2, /Did you mean "--json"/],
  [["run", "--versions"], 2, /--versions/],
  [["run", "--versions", ","], 2, /--versions/],
  [["run", "--cwd", "absent"], 2, /absent is not a folder/],
  [["run", "--watch", "--json"], 2, /--watch/],
  [["list", "extra"], 2, /extra/],
  [["run", "consumr"], 1, /"consumr".*Did you mean "consumer"/],
  [["run", "A pipeline"], 1, /ambiguous.*b.ucd-pipeline.ts.*z.ucd-pipeline.ts/],
  [["run", "--cwd", "empty"], 1, /\*\.ucd-pipeline\./],
])("%j exits with %i", async (args, code, message) => {
  expect(await workspace({ ...PAIR, "empty/file": "" }).cli(...args)).toMatchObject({
    code,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a warning leaves the status 0, and a refusal is still one JSON value", async () => {
  const { cli, json } = workspace({ "a.ucd-pipeline.ts": pipelineFile("a", { route: "filter: core.never()" }) });
  expect(await cli("run")).toMatchObject({ code: 0, stderr: expect.stringMatching(/warning.*"r" matches no file/) });
  expect(await json("run", "b")).toMatchObject({ code: 1, status: "failed", pipelines: [] });
});

test("help has examples, and the version is shown", async () => {
  const { cli } = workspace({ file: "" });
  for (const args of [["--help"], ["check", "-h"]]) {
    expect(await cli(...args)).toMatchObject({ code: 0, stdout: expect.stringContaining("Examples") });
  }
  expect((await cli("--version")).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});
