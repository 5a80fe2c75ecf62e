import { symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { useEditor } from "../harness/use-editor.mjs";
import { pipelineSource } from "./pipelines.mjs";

const resolver = '() => {\n  const reason = "no luck";\n  throw new Error(reason);\n}';
const editor = useEditor({ files: { "données réelles/a.ucd-pipeline.ts": pipelineSource("a", { resolver }) } });

test("in a folder opened through a link, a breakpoint and an error land in the open file", async () => {
  const link = path.join(editor.home, "lïnked folder");
  symlinkSync(path.join(editor.folder, "données réelles"), link, "junction");
  await editor.page.goto(new URL(`/?folder=${encodeURIComponent(link)}`, editor.page.url()).href);
  await editor.ready();
  await editor.openFile("a.ucd-pipeline.ts");
  await editor.moveTo("throw new");
  await editor.page.keyboard.press("F9");
  await editor.clickLens("Debug");
  await editor.editor.locator(".debug-top-stack-frame-line").waitFor();
  await editor.command("Debug: Continue");
  await editor.editor.locator(".squiggly-error").waitFor();
  expect(await editor.page.locator(".tabs-container .tab").count()).toBe(1);
  await editor.command("UCD Pipelines: Focus on Outputs View");
  await expect
    .poll(async () => (await editor.treeRows("Outputs")).filter((row) => !row.startsWith(" ")))
    .toEqual(["a failed"]);
});
