// One editing session against each contender. Every answer is checked before its time counts.
import assert from "node:assert/strict";
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LspClient } from "../../server/test/support/lsp-client.mjs";
import { editAt } from "./workspace.mjs";

const EDITS = 60;
const REQUESTS = 50;
const EDITS_OF_LARGE_FILE = 10;

/** As Scripts.txt of Unicode 15.0.0 states them. */
const SCRIPTS = 163;
const GREEK_CODE_POINTS = 518;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function repeat(times, work) {
  const durations = [];
  for (let step = 1; step <= times; step++) durations.push(await timed(() => work(step)));
  return durations;
}

function processTree(pid) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((row) => row.trim().split(/\s+/));
  return rows.filter(([own, parent]) => Number(own) === pid || Number(parent) === pid);
}

/** Resident memory of a process and its children, in MiB. */
function memoryOf(pid) {
  return processTree(pid).reduce((sum, [, , kib]) => sum + Number(kib), 0) / 1024;
}

export async function baselineSession(root, file) {
  let text = readFileSync(join(root, file), "utf8");
  let child;
  const errors = async () => {
    child.send(text);
    return (await once(child, "message"))[0];
  };
  const start = await timed(async () => {
    child = fork(new URL("baseline-service.mjs", import.meta.url), [root, join(root, file)]);
    assert.equal(await errors(), 0);
  });
  const edits = await repeat(EDITS, async (step) => {
    text = text.replace(...editAt(step));
    assert.equal(await errors(), step % 2);
  });
  const memory = memoryOf(child.pid);
  child.kill();
  return { start, edits, memory };
}

async function edit(client, file, step) {
  client.replace(file, ...editAt(step));
  assert.equal((await client.diagnostics(file)).length, step % 2);
}

/** `canary` has a type error and is checked last, so its diagnostics tell that the background work is done. */
async function startServer(root, file, canary) {
  let client;
  const start = await timed(async () => {
    client = await LspClient.start(root, { options: { clientCommands: true } });
    client.open(file);
    assert.deepEqual(await client.diagnostics(file), []);
  });
  const background = await timed(() => client.diagnostics(canary));
  return { client, start, settled: start + background };
}

export async function serverSession(root, file, canary, size) {
  const { client, start, settled } = await startServer(root, file, canary);
  const edits = await repeat(EDITS, (step) => edit(client, file, step));
  const ask = (method, needle, isRight, extra) => async () => {
    assert.ok(
      isRight(await client.request(`textDocument/${method}`, { ...client.at(file, needle), ...extra })),
      method,
    );
  };
  const requests = {
    hover: await repeat(
      REQUESTS,
      ask("hover", "{version}/{property", ({ contents }) => contents.value.includes("15.0.0/scripts.json")),
    ),
    definition: await repeat(
      REQUESTS,
      ask("definition", 'archive" })', (found) => found.length === 1),
    ),
    completion: await repeat(
      REQUESTS,
      ask("completion", 'archive" })', (items) => items.length === 2),
    ),
    "pipelineId completion": await repeat(
      REQUESTS,
      ask("completion", '"pipeline-0", out', (found) => (found.items ?? found).length >= 9),
    ),
    "file name completion": await repeat(
      REQUESTS,
      ask("completion", '"Scripts.txt', (items) => items.some(({ label }) => label === "WordBreakProperty.txt")),
    ),
    "filter hover": await repeat(
      REQUESTS,
      ask("hover", '"Scripts.txt', ({ contents }) => contents.value.includes("`15.0.0` → `Scripts.txt`")),
    ),
    "definition in the data": await repeat(
      REQUESTS,
      ask("definition", '"Scripts.txt', ([{ uri }]) => uri.endsWith("/Scripts.txt")),
    ),
    "value completion": await repeat(
      REQUESTS,
      ask("completion", '"Greek', (items) => items.length === SCRIPTS),
    ),
    "value hover": await repeat(
      REQUESTS,
      ask("hover", '"Greek', ({ contents }) => contents.value.includes(`${GREEK_CODE_POINTS} code points`)),
    ),
    CodeLens: await repeat(
      REQUESTS,
      ask("codeLens", "import", (lenses) => lenses.filter(({ command }) => command.title !== "Preview").length === 5),
    ),
  };
  const memory = memoryOf(client.process.pid);
  const everywhere = { context: { includeDeclaration: true }, newName: "totals" };
  const references = await repeat(
    5,
    ask("references", 'summary" })', (found) => found.length === size, everywhere),
  );
  const rename = await repeat(
    5,
    ask("rename", 'summary" })', ({ changes }) => Object.keys(changes).length === size, everywhere),
  );
  await client.stop();
  return { start, settled, edits, requests, memory, references, rename };
}

/** The edits of a large file, once its data is known. */
export async function editsOnly(root, file) {
  const client = await LspClient.start(root, { options: { clientCommands: true } });
  client.open(file);
  assert.deepEqual(await client.diagnostics(file), []);
  await client.request("textDocument/hover", client.at(file, '"Greek'));
  const edits = await repeat(EDITS_OF_LARGE_FILE, (step) => edit(client, file, step));
  await client.stop();
  return edits;
}

/** Memory early and late in a long session, each the lowest of ten looks, since garbage comes and goes. */
export async function longSession(root, file, canary, length) {
  const { client } = await startServer(root, file, canary);
  const looks = [];
  for (let step = 1; step <= length; step++) {
    await edit(client, file, step);
    if (step % (length / 50) === 0) looks.push(memoryOf(client.process.pid));
  }
  await client.stop();
  return { early: Math.min(...looks.slice(10, 20)), late: Math.min(...looks.slice(-10)) };
}
