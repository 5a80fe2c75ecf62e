// Runs the extension-host suite. Usage: node e2e/host/run.mjs [--grep TEXT] [--report FILE] [e2e/…/name.host.ts…]
// The tests of one folder share an editor, which is opened on a fresh copy of test-fixtures/colors.
import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { glob } from "tinyglobby";
import { root } from "../../scripts/lib/project.mjs";
import { createSandbox } from "../harness/sandbox.mjs";
import { chooseRunner } from "./runners.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { grep: { type: "string" }, report: { type: "string" } },
});
const files =
  positionals.length > 0
    ? positionals.map((file) => path.resolve(file))
    : await glob("e2e/**/*.host.ts", { cwd: root, absolute: true });
const runner = await chooseRunner();
console.log(`Extension-host suite, under ${runner.name}`);

const results = [];
for (const folder of new Set(files.sort().map((file) => path.dirname(file)))) {
  results.push(...(await runInOneEditor(files.filter((file) => path.dirname(file) === folder))));
}
const count = (state) => results.filter((result) => result.state === state).length;
const totals = { numPassedTests: count("passed"), numFailedTests: count("failed"), numPendingTests: count("skipped") };
console.log(`Extension host: ${totals.numPassedTests} passed, ${totals.numFailedTests} failed`);
if (values.report) await writeFile(values.report, JSON.stringify(totals));
process.exitCode = totals.numFailedTests > 0 || totals.numPassedTests === 0 ? 1 : 0;

async function runInOneEditor(testFiles) {
  const sandbox = await createSandbox({ fixture: "colors" });
  const resultsFile = path.join(sandbox.home, "results.json");
  // Inside the checkout, so that VS Code gives the tests the extension's own instance of its API.
  const suitePath = path.join(root, ".tmp", `${path.basename(sandbox.home)}.cjs`);
  try {
    await bundleSuite(testFiles, suitePath, resultsFile);
    await runner.run(sandbox, suitePath, resultsFile);
    const outcomes = JSON.parse(await readFile(resultsFile, "utf8"));
    for (const { state, title, ms, error } of outcomes)
      console.log(`  ${state} ${title}${ms ? ` (${ms} ms)` : ""}${error ? `\n${error}\n` : ""}`);
    return outcomes;
  } finally {
    await Promise.all([sandbox.remove(), rm(suitePath, { force: true })]);
  }
}

function bundleSuite(testFiles, outfile, resultsFile) {
  const loaders = testFiles.map((file) => `${JSON.stringify(file)}: () => import(${JSON.stringify(file)})`);
  const contents = `
    import { runSuite } from "./suite.mjs";
    export const run = () => runSuite({ ${loaders.join(", ")} }, ${JSON.stringify({ resultsFile, grep: values.grep })});`;
  return build({
    stdin: { contents, resolveDir: import.meta.dirname },
    outfile,
    bundle: true,
    platform: "node",
    external: ["vscode"],
    logLevel: "error",
  });
}
