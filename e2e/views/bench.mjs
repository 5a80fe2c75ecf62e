// Times the views in real VS Code. `npm run bench -- views` prints these rows; `node e2e/views/bench.mjs` prints only them.
import { execFile } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { root } from "../../scripts/lib/project.mjs";
import { openEditor } from "../harness/editor.mjs";
import { createSandbox } from "../harness/sandbox.mjs";
import { chooseRunner } from "../host/runners.mjs";
import { fiftyPipelines } from "./pipelines.mjs";

const WORKLOADS = path.join(root, "bench/main");
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const ms = (value) => `${Math.round(value)} ms`;

async function timeCli(editor, id) {
  const env = { ...process.env, XDG_CACHE_HOME: path.join(editor.home, "cache") };
  const start = performance.now();
  await promisify(execFile)(
    process.execPath,
    [path.join(root, "dist/runtime/cli.js"), "run", id, "--cwd", editor.folder],
    { env },
  );
  return performance.now() - start;
}

/** From the click until a new finished run tops the Runs view and the pipeline's row is drawn again as passed. Timed in the page. */
function timeClick(editor, id) {
  return editor.treeRow("Outputs", id).evaluate(
    (row, label) =>
      new Promise((resolve) => {
        const rowsOf = (title) => {
          const pane = [...document.querySelectorAll(".pane")].find(
            (each) => each.querySelector(".title")?.textContent === title,
          );
          return [...pane.querySelectorAll(".monaco-list-row")];
        };
        const newestRun = () => rowsOf("Runs").find((each) => each.dataset.index === "0");
        const passed = (each) =>
          each?.querySelector(".codicon-pass") && each.querySelector(".label-name").textContent === label;
        const before = newestRun()?.textContent;
        const start = performance.now();
        const observer = new MutationObserver(() => {
          if (!passed(newestRun()) || newestRun().textContent === before || !rowsOf("Outputs").some(passed)) return;
          observer.disconnect();
          resolve(performance.now() - start);
        });
        observer.observe(document.querySelector(".sidebar"), { childList: true, subtree: true, attributes: true });
        row.querySelector(".codicon-play").click();
      }),
    id,
  );
}

async function clickToTree(editor, id, rounds) {
  const [cli, clicks] = [[], []];
  for (let round = 0; round <= rounds; round++) {
    // The editor settles, so that its idle work is charged to neither side.
    await editor.page.waitForTimeout(1000);
    cli.push(await timeCli(editor, id));
    await editor.treeRow("Outputs", id).hover();
    clicks.push(await timeClick(editor, id));
  }
  const [value, baseline] = [median(clicks.slice(1)), median(cli.slice(1))];
  const met = value <= 1.2 * baseline + 100;
  return {
    measure: `Click to tree, ${id}`,
    value: ms(value),
    baseline: ms(baseline),
    ratio: value / baseline,
    target: "1.2 + 100 ms",
    met,
  };
}

async function activation(editor) {
  await editor.command("Developer: Show Running Extensions");
  const text = await editor.page
    .locator(".runtime-extensions-editor .monaco-list-row", { hasText: "UCD Pipelines" })
    .innerText();
  return { measure: "Extension activation", value: ms(/Activation: (\d+)ms/.exec(text)[1]), target: "" };
}

async function openingTheGraph(editor, rounds) {
  await editor.writeFiles(fiftyPipelines());
  await editor.treeRow("Outputs", "bidi-source").waitFor();
  const times = [];
  for (let round = 0; round < rounds; round++) {
    await editor.command("View: Close All Editors");
    await editor.pane("Outputs").hover();
    const start = await editor
      .pane("Outputs")
      .getByRole("button", { name: "Show Graph" })
      .evaluate((button) => (button.click(), Date.now()));
    await editor.webview().locator(".card").nth(49).waitFor();
    const drawn = await editor
      .webview()
      .locator("body")
      .evaluate(() => performance.timeOrigin + performance.getEntriesByName("drawn")[0].startTime);
    times.push(drawn - start);
  }
  return { measure: "Opening the graph, 56 pipelines", value: ms(median(times)), target: "" };
}

async function inTheBrowser(rounds) {
  const editor = await openEditor({ fixture: WORKLOADS, viewport: { width: 1300, height: 1200 } });
  try {
    await editor.page.getByRole("tab", { name: "UCD Pipelines" }).click();
    await editor.treeRow("Outputs", "tiny").waitFor();
    const rows = [await activation(editor)];
    await editor.command("View: Close All Editors");
    for (const id of ["tiny", "one-version", "many-outputs"]) rows.push(await clickToTree(editor, id, rounds));
    return [...rows, await openingTheGraph(editor, rounds)];
  } finally {
    await editor.close();
  }
}

async function inTheExtensionHost(rounds) {
  const sandbox = await createSandbox({
    fixture: WORKLOADS,
    settings: { "workbench.editorLargeFileConfirmation": 1024 },
  });
  const resultsFile = path.join(sandbox.home, "results.json");
  const outfile = path.join(root, ".tmp", `${path.basename(sandbox.home)}.cjs`);
  try {
    const define = { OPTIONS: JSON.stringify({ resultsFile, rounds }) };
    await build({
      entryPoints: [path.join(import.meta.dirname, "bench-blocks.ts")],
      outfile,
      bundle: true,
      platform: "node",
      external: ["vscode"],
      define,
    });
    await (await chooseRunner()).run(sandbox, outfile, resultsFile);
    const { blocks, error } = JSON.parse(await readFile(resultsFile, "utf8"));
    if (error) throw new Error(error);
    return Object.entries(blocks).map(([name, longest]) => {
      return {
        measure: `Longest extension-host block, ${name}`,
        value: ms(longest),
        target: "50 ms",
        met: longest < 50,
      };
    });
  } finally {
    await Promise.all([sandbox.remove(), rm(outfile, { force: true })]);
  }
}

/** Gives rows of `{ measure, value, baseline?, ratio?, target, met? }`. The baseline of a click is the command line. */
export async function runViewsBenchmark({ rounds = 5 } = {}) {
  return [...(await inTheBrowser(rounds)), ...(await inTheExtensionHost(Math.min(rounds, 3)))];
}

if (process.argv[1] === import.meta.filename) console.table(await runViewsBenchmark());
