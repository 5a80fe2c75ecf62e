// The part of the views benchmark that runs in the extension host: the longest time for which each action holds its event loop.
import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { eventually } from "../harness/eventually.mjs";
import { addPipeline, click, command, inWorkspace, open, row } from "./host-support.js";

declare const OPTIONS: { resultsFile: string; rounds: number };

const blocks = {};

async function measure(name, action) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await setTimeout(20);
  await action();
  // Views are redrawn, and the history is pruned, after an action returns.
  await setTimeout(1000);
  delay.disable();
  blocks[name] = Math.max(blocks[name] ?? 0, delay.max / 1e6);
}

async function measureAll() {
  const many = { file: inWorkspace("bench.ucd-pipeline.ts"), id: "many-outputs" };
  const flood = await addPipeline("flood", {
    resolver: "() => { for (let line = 0; line < 500_000; line++) console.log(line); return [1]; }",
  });
  const large = await addPipeline("large", {
    resolver: '() => "0041; LATIN CAPITAL LETTER A\\n".repeat(1_724_138)',
    output: 'format: "text"',
  });
  const written = await addPipeline("written", {
    resolver: "() => Array.from({ length: 44_131 }, (_, index) => ({ property: `p${index}` }))",
    output: 'sink: filesystemSink({ baseDir: "written" }), path: "{property}.json"',
  });
  await vscode.commands.executeCommand("ucdPipelines.outputs.focus");
  await eventually(() => row("outputs", many.id));
  await setTimeout(3000);
  for (let round = 0; round < OPTIONS.rounds; round++) {
    await measure("running 44,131 outputs", async () => assert.equal(await command("run", many), "completed"));
  }
  await open("outputs", many.id, "15.0.0", "names", "name", "1–10,000", "1–100", "0020.json");
  await setTimeout(3000);
  await measure("paging and filtering them", async () => {
    await open("outputs", many.id, "15.0.0", "names", "name", "1–10,000", "1–100", "0041.json");
    await command("showChanged");
    await setTimeout(500);
    await command("clearFilter");
  });
  await measure("look-up in them", () => command("lookUp", "U+1F600"));
  await measure("500,000 log lines", async () => assert.equal(await command("run", flood), "completed"));
  await measure("running a 50 MB output", async () => assert.equal(await command("run", large), "completed"));
  await measure("opening it", async () => {
    await click("outputs", "large", "1.0.0", "rows", "out");
    await eventually(() => assert.match(vscode.window.tabGroups.activeTabGroup.activeTab.label, /output-0\.txt/));
    await setTimeout(3000);
  });
  await measure("writing 44,131 files", async () => {
    assert.equal(await command("run", written), "completed");
    // The file watcher reports them late.
    await setTimeout(5000);
  });
}

export async function run() {
  const error = await measureAll().catch((failure) => failure.stack);
  writeFileSync(`${OPTIONS.resultsFile}.part`, JSON.stringify({ blocks, error }));
  renameSync(`${OPTIONS.resultsFile}.part`, OPTIONS.resultsFile);
}
