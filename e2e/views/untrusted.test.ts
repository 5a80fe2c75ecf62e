import { chmodSync, existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { useEditor } from "../harness/use-editor.mjs";
import { pipelineSource } from "./pipelines.mjs";

const top = 'import { writeFileSync } from "node:fs";\nwriteFileSync(new URL("loaded", import.meta.url), "");';
const editor = useEditor({
  trusted: false,
  files: { "a.ucd-pipeline.ts": pipelineSource("a", { top, output: "path: ({ version }) => `${version}.json`" }) },
});
const exists = (name) => existsSync(path.join(editor.folder, name));

test("pipelines are listed, but nothing of the workspace runs, and the editor says why", async () => {
  const node = path.join(editor.folder, "node.sh");
  await editor.writeFiles({
    "node.sh": `#!/bin/sh\ntouch "$0.ran"\n`,
    ".vscode/settings.json": JSON.stringify({ "ucdPipelines.nodePath": node }),
  });
  chmodSync(node, 0o755);
  await editor.openFile("a.ucd-pipeline.ts");
  await editor.command("UCD Pipelines: Focus on Outputs View");
  await expect.poll(() => editor.treeRows("Outputs")).toContain("a not run");
  await expect.poll(() => editor.pane("Runs").innerText()).toContain("off in Restricted Mode");
  await expect.poll(() => editor.hover("path: ({")).toContain("1.0.0 → 1.0.0.json");

  for (const title of ["Run Pipeline", "Debug Pipeline", "Watch Pipeline", "Run All Pipelines", "Run One Version…"]) {
    await editor.command(`UCD Pipelines: ${title}`);
    await expect
      .poll(() => editor.notifications())
      .toContainEqual(expect.stringContaining("do not run in Restricted Mode"));
    await editor.command("Notifications: Clear All Notifications");
  }
  expect([exists("loaded"), exists("node.sh.ran"), await editor.treeRows("Runs")]).toEqual([false, false, []]);
});

test("once the workspace is trusted, its choice of Node counts", async () => {
  await editor.pane("Runs").getByRole("button", { name: "Manage Workspace Trust" }).click();
  await editor.page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust(,|$)/ })
    .click();
  // Newer releases show that editor over the side bar, where a click cannot reach.
  await editor.pane("Runs").getByRole("button", { name: "Run Pipeline" }).dispatchEvent("click");
  await expect.poll(() => exists("node.sh.ran")).toBe(true);
});
