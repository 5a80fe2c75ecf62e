import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/lib/project.mjs";
import { useEditor } from "../harness/use-editor.mjs";
import { gridOf } from "./grid.mjs";
import { gatedResolver, pipelineSource } from "./pipelines.mjs";

const editor = useEditor({
  viewport: { width: 1300, height: 1000 },
  settings: { "terminal.integrated.gpuAcceleration": "off" },
});
const runs = async () => (await editor.treeRows("Runs")).filter((line) => !line.startsWith(" "));
const matching = (pattern) => expect.stringMatching(pattern);
const OUTPUT = "16.0.0/scripts.json";

test("an empty folder offers a new pipeline, which checks and runs at once", async () => {
  await editor.page.getByRole("tab", { name: "UCD Pipelines" }).click();
  await editor.pane("Outputs").getByRole("button", { name: "New Pipeline" }).click();
  await editor.quickInput.getByText("which also names its file").waitFor();
  await editor.page.keyboard.press("Enter");
  await editor.pick("A few sample lines");
  await editor.editor.getByText("createMemorySource").first().waitFor();
  await expect.poll(gridOf(editor).count).toBe("3 rows");
  await editor.command("View: Close Editors in Other Groups");
  await editor.clickLens("Run pipeline");
  await expect.poll(() => editor.treeRows("Outputs")).toContainEqual(expect.stringContaining(OUTPUT));
  await expect.poll(() => editor.problems()).toEqual([]);
});

test("looks up a character from the palette", async () => {
  await editor.command("UCD Pipelines: Look Up Code Point");
  await editor.quickInput.getByPlaceholder("U+1F600").fill("Γ");
  await editor.page.keyboard.press("Enter");
  await expect.poll(() => editor.editorText()).toMatch(/U\+0393[^]*Scripts +Greek/);
});

test("copies an output's path, saves a copy and reveals the file", async () => {
  const written = path.join(editor.folder, "out/my-pipeline", OUTPUT);
  await editor.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await editor.chooseFromRowMenu("Outputs", OUTPUT, "Copy Path");
  await expect.poll(() => editor.page.evaluate(() => navigator.clipboard.readText())).toBe(written);

  const copy = path.join(editor.folder, "scripts.json");
  await editor.chooseFromRowMenu("Outputs", OUTPUT, "Save As");
  await expect.poll(() => editor.quickInput.locator("input[type=text]").inputValue()).toBe(copy);
  await editor.quickInput.getByRole("button", { name: "OK" }).click();
  await expect.poll(() => existsSync(copy) && readFileSync(copy, "utf8")).toBe(readFileSync(written, "utf8"));

  await editor.chooseFromRowMenu("Outputs", OUTPUT, "Reveal File");
  const selected = editor.page.locator(".explorer-folders-view .monaco-list-row.selected .monaco-icon-label");
  await expect.poll(() => selected.getAttribute("aria-label")).toContain(`out/my-pipeline/${OUTPUT}`);
});

test("written declarations let plain tsc check a pipeline, which still runs", async () => {
  const options = { strict: true, noEmit: true, module: "nodenext", target: "es2023", types: [] };
  const wrong = 'import { byName } from "@ucdjs/pipeline-core";\nimport "@ucdjs/pipeline-executor";\nbyName(1);\n';
  await editor.writeFiles({
    "tsconfig.json": JSON.stringify({ compilerOptions: options }),
    "package.json": '{ "type": "module" }',
    "wrong.ts": wrong,
  });
  const check = () =>
    spawnSync(process.execPath, [path.join(root, "node_modules/typescript/bin/tsc")], {
      cwd: editor.folder,
      encoding: "utf8",
    }).stdout;
  expect(check()).toContain("Cannot find module '@ucdjs/pipeline-core'");
  await editor.command("UCD Pipelines: Write Type Declarations");
  await expect.poll(() => editor.notifications()).toContainEqual(expect.stringContaining("Wrote the types"));
  expect(check().trim()).toMatch(/^wrong\.ts\(3,8\): error TS2345[^\n]*$/);
  await editor.command("UCD Pipelines: Focus on Runs View");
  await editor.command("UCD Pipelines: Run All Pipelines");
  await expect.poll(async () => (await runs())[0]).toMatch(/^All pipelines [\d.]+m?s/);
  await expect.poll(() => editor.problems()).toEqual([]);
});

test("history and outputs survive a reload in the middle of a run", async () => {
  await editor.writeFiles({ "slow.ucd-pipeline.ts": pipelineSource("slow", { resolver: gatedResolver("never") }) });
  await editor.openFile("slow.ucd-pipeline.ts");
  await editor.clickLens("Run pipeline");
  await expect.poll(async () => (await runs())[0]).toMatch(/^slow running/);
  await expect.poll(() => editor.lenses()).toContain("Running…");
  await editor.treeRow("Outputs", OUTPUT).click();
  await expect.poll(() => editor.editorText()).toContain('"Latin"');
  await editor.reload();
  await editor.command("View: Close All Editors");
  await editor.command("UCD Pipelines: Focus on Runs View");
  await expect
    .poll(runs)
    .toEqual([/^slow (cancelled|interrupted)/, /^All pipelines \d/, /^my-pipeline \d/].map(matching));
  await editor.treeRow("Outputs", OUTPUT).click();
  await expect.poll(() => editor.editorText()).toContain('"Latin"');
});

test("a breakpoint in a resolver stops in the TypeScript, with variables", async () => {
  const resolver =
    "async (_ctx, rows) => {\n  for await (const row of rows) {\n    const letter: string = String(row.value);\n    return [letter];\n  }\n  return [];\n}";
  await editor.writeFiles({ "stop.ucd-pipeline.ts": pipelineSource("stop", { resolver }) });
  await editor.openFile("stop.ucd-pipeline.ts");
  await editor.moveTo("return [letter]");
  await editor.page.keyboard.press("F9");
  await editor.clickLens("Debug");
  async function variables() {
    // Newer releases of VS Code may leave the innermost scope closed.
    const closed = editor.pane("Variables").locator('.monaco-list-row[data-index="0"][aria-expanded="false"]');
    if (await closed.isVisible()) await closed.click();
    return editor.pane("Variables").innerText();
  }
  await expect.poll(variables).toMatch(/letter\s*=\s*'A'/);
  await expect.poll(() => editor.cursor()).toBe("stop.ucd-pipeline.ts:17");
  await editor.screenshot("debug");
  await editor.command("Debug: Continue");
  await editor.command("UCD Pipelines: Focus on Runs View");
  await expect.poll(async () => (await runs())[0]).toMatch(/^stop [\d.]+m?s.*debug/);
});

test("restarting the debugger starts a new run, and stopping it cancels the run", async () => {
  const paused = editor.editor.locator(".debug-top-stack-frame-line");
  await editor.clickLens("Debug");
  await paused.waitFor();
  await editor.page.keyboard.press("ControlOrMeta+Shift+F5");
  await paused.waitFor({ state: "detached" });
  await paused.waitFor();
  await editor.page.keyboard.press("Shift+F5");
  await editor.command("UCD Pipelines: Focus on Runs View");
  await expect
    .poll(async () => (await runs()).slice(0, 3))
    .toEqual([/^stop cancelled/, /^stop cancelled/, /^stop \d/].map(matching));
});

test("runs another version, compares it and filters the tree, from the palette", async () => {
  await editor.writeFiles({ "letters/1.0.0/a.txt": "0041..0043; L", "letters/2.0.0/a.txt": "0041; L\n0042..0043; R" });
  await editor.writeFiles({
    "letters.ucd-pipeline.ts": pipelineSource("letters", {
      inputs: 'createDirectorySource({ path: "letters/{version}" })',
    }),
  });
  await editor.command("UCD Pipelines: Filter Outputs…");
  await editor.quickInput.getByText("Words to find").waitFor();
  await editor.page.keyboard.type("letters\n");
  await expect
    .poll(async () => (await editor.treeRows("Outputs")).filter((row) => !row.startsWith(" ")))
    .toEqual(["letters not run"]);
  for (const version of ["1.0.0", "2.0.0"]) {
    await editor.command("UCD Pipelines: Run One Version…");
    await editor.pick("letters");
    await editor.pick("Another version…");
    await editor.quickInput.getByPlaceholder("16.0.0").fill(version);
    await editor.page.keyboard.press("Enter");
    await editor.treeRow("Outputs", `${version}/a.json`).waitFor();
  }
  await editor.command("UCD Pipelines: Compare Outputs");
  await editor.pick("2.0.0/a.json");
  await editor.pick("By code point");
  await expect.poll(() => editor.editorText()).toMatch(/0042\.\.0043 +L → R +2 +B\.\.C/);
  await editor.command("UCD Pipelines: Clear Output Filter");
});

test("control characters in a log do not drive a task's terminal", async () => {
  const resolver = '(ctx) => { ctx.logger.info("before\\u001b[2J\\rafter"); return []; }';
  await editor.writeFiles({ "escapes.ucd-pipeline.ts": pipelineSource("escapes", { resolver }) });
  await expect.poll(() => editor.treeRows("Outputs")).toContain("escapes not run");
  await editor.command("Tasks: Run Task");
  await editor.pick(" ucd-pipelines");
  await editor.pick("ucd-pipelines: run escapes");
  await expect
    .poll(() => editor.page.locator(".xterm-rows").innerText())
    .toContain(String.raw`before\u001b[2J\u000dafter`);
});

test("the walkthrough and the snippets are there", async () => {
  // Beside a grid or the side bar, the walkthrough is too narrow to show its page.
  await editor.command("View: Close All Editor Groups");
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.writeFiles({ "snippet.ucd-pipeline.ts": "" });
  await editor.openFile("snippet.ucd-pipeline.ts");
  await editor.command("Snippets: Insert Snippet");
  await editor.quickInput.locator("input[type=text]").fill("ucd-file");
  await editor.pick("ucd-file");
  await expect.poll(() => editor.lenses()).toContain("Run pipeline");
  await editor.command("Welcome: Open Walkthrough...");
  await editor.pick("UCD Pipelines");
  await editor.page.getByText("The new file reads Unicode data").waitFor();
  await editor.webview().getByText("Which Unicode versions to process").waitFor();
  await editor.screenshot("walkthrough");
});
