import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder, writeFiles } from "../../runtime/test/support/folders.js";
import { GridRows } from "../src/model/grid-rows.js";

const hostPath = fileURLToPath(new URL("../../dist/runtime/grid-host.js", import.meta.url));
const PATIENCE = { timeout: 60_000 };

/** Its parser gives rows, with no pause, until the file `stop` is there. */
const PIPELINE = `import { existsSync } from "node:fs";
import { byName, definePipeline, definePipelineRoute } from "ucd-pipelines/core";
import { createMemorySource } from "ucd-pipelines/sources";

const route = definePipelineRoute({
  id: "route",
  filter: byName("a.txt"),
  async *parser() {
    yield { value: "first" };
    while (!existsSync("stop")) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      yield { value: "more" };
    }
    yield { value: "last" };
  },
  async resolver(_ctx, rows) {
    for await (const _ of rows);
    return [];
  },
});
const inputs = [createMemorySource({ files: { 1: [{ path: "a.txt", content: "" }] } })];
export default definePipeline({ id: "p", name: "P", versions: ["1"], inputs, routes: [route] });
`;

test("a running stage gives its rows so far, and says that they are not all", async () => {
  const root = writeFiles(temporaryFolder(), { "p.ucd-pipeline.ts": PIPELINE });
  const rows = new GridRows(() => undefined);
  onTestFinished(() => rows.clear());
  const request = { root, pipeline: { file: join(root, "p.ucd-pipeline.ts") }, routeId: "route" };
  const ask = (generation, filter) => rows.ask(generation, (host) => host.rows({ stage: 1, sheet: 0, filter }, 0, 1));

  const loading = rows.load({ kind: "preview", request }, { hostPath, env: { UCD_PIPELINES_CACHE_DIR: root } });
  await expect.poll(() => rows.progress[1]?.count ?? 0, PATIENCE).toBeGreaterThan(0);
  const { draftGeneration } = rows;
  expect(await ask(draftGeneration, "")).toMatchObject({ isPartial: true, rows: [{ cells: ["first"] }] });
  expect(await ask(draftGeneration, "last")).toMatchObject({ isPartial: true, matching: 0 });

  writeFiles(root, { stop: "" });
  expect(await loading).toBe("completed");
  expect(await ask(rows.generation, "last")).toMatchObject({ isPartial: false, matching: 1 });
  expect(await ask(draftGeneration, "")).toBeUndefined();
});
