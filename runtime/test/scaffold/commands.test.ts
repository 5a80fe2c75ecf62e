import { spawnSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { distPath, isWindows, workspace } from "../support/cli.js";

test("init writes a starter that passes check and runs offline", async () => {
  const { cli, json } = workspace({ "package.json": "{}" });
  expect(await cli("init")).toMatchObject({ code: 0, stdout: expect.stringContaining("my-pipeline.ucd-pipeline.ts") });
  expect((await cli("init", "second")).code).toBe(0);
  expect(await cli("check", "--json")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\[\]/) });
  const { code, pipelines } = await json("run", "--offline");
  expect([code, pipelines.map(({ id }) => id)]).toEqual([0, ["my-pipeline", "second"]]);
  for (const { outputManifest, warnings } of pipelines)
    expect([existsSync(outputManifest[0].locator), warnings]).toEqual([true, []]);
});

test("init replaces no file, and follows no link", async () => {
  const { cli, read, root } = workspace({ "my-pipeline.ucd-pipeline.ts": "mine" });
  expect(await cli("init")).toMatchObject({ code: 1, stderr: expect.stringContaining("exists already") });
  expect(read("my-pipeline.ucd-pipeline.ts")).toBe("mine");
  if (isWindows) return;
  symlinkSync("elsewhere.txt", join(root, "linked.ucd-pipeline.ts"));
  expect([(await cli("init", "linked")).code, existsSync(join(root, "elsewhere.txt"))]).toEqual([1, false]);
});

test.each([["../up"], ['a"b'], ["a", "b"]])("init %s is wrong usage", async (...args) => {
  expect((await workspace({ "package.json": "{}" }).cli("init", ...args)).code).toBe(2);
});

test("types lets a plain compiler resolve both spellings, and can be run again", async () => {
  const { cli, root } = workspace({
    "package.json": `{ "type": "module" }`,
    "a.ts": `import { byName } from "@ucdjs/pipeline-core";
      import type { PipelineFilter } from "ucd-pipelines/core";
      export const filter: PipelineFilter = byName("a");
      // @ts-expect-error it would pass if the API were untyped
      byName(1);`,
  });
  const compiler = [distPath("../node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--module", "nodenext"];
  const compile = () => spawnSync(process.execPath, [...compiler, "a.ts"], { cwd: root, encoding: "utf8" }).stdout;
  expect(compile()).toContain("Cannot find module");
  for (const _ of [1, 2])
    expect(await cli("types")).toMatchObject({ code: 0, stdout: expect.stringContaining("Wrote the types of") });
  expect(compile()).toBe("");
});
