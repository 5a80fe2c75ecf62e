import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { useEditor } from "../harness/use-editor.mjs";
import { pipelineSource } from "./pipelines.mjs";

const writing = (name) =>
  pipelineSource("same", { output: `sink: filesystemSink({ baseDir: "out" }), path: "${name}.json"` });
const editor = useEditor({
  files: {
    "one/a.ucd-pipeline.ts": writing("one"),
    "two/a.ucd-pipeline.ts": writing("two"),
    "both.code-workspace": JSON.stringify({ folders: [{ path: "one" }, { path: "two" }] }),
  },
});

test("two workspace folders with one pipeline id each run their own", async () => {
  await editor.openWorkspace(
    `/?${new URLSearchParams({ workspace: path.join(editor.folder, "both.code-workspace") })}`,
  );
  await editor.command("UCD Pipelines: Focus on Outputs View");
  const pipelines = async () => (await editor.treeRows("Outputs")).filter((row) => !row.startsWith(" "));
  await expect.poll(pipelines).toEqual(["same not run", "same not run"]);
  await editor.command("UCD Pipelines: Run All Pipelines");
  const written = () =>
    ["one/out/one", "two/out/two", "one/out/two", "two/out/one"].filter((file) => {
      return existsSync(path.join(editor.folder, `${file}.json`));
    });
  await expect.poll(written).toEqual(["one/out/one", "two/out/two"]);
  await expect.poll(pipelines).toEqual([expect.stringMatching(/^same \d/), expect.stringMatching(/^same \d/)]);
  const runs = async () => (await editor.treeRows("Runs")).map((row) => row.replace(/ \d.*/, "")).sort();
  await expect.poll(runs).toEqual(["All pipelines in one", "All pipelines in two"]);
});
