// The editor benchmark. Usage, after a build: node bench/editor/run.mjs [rounds]
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { CLI } from "../../server/test/support/lsp-client.mjs";
import { median } from "../lib/measure.mjs";
import { baselineSession, editsOnly, longSession, serverSession, timed } from "./sessions.mjs";
import { fileName, generateLargeImport, generateRoutes, generateWorkspace } from "./workspace.mjs";

const CANARY = "zz.ucd-pipeline.ts";
const LONG_SESSION_EDITS = 5000;

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

function row(measure, value, baseline, unit, limit, target = limit && `${limit}×`) {
  const format = (number) => `${number < 20 ? number.toFixed(1) : Math.round(number)} ${unit}`;
  const ratio = value / baseline;
  return {
    measure,
    value: format(value),
    baseline: format(baseline),
    ratio,
    target: target ?? "",
    met: limit && ratio <= limit,
  };
}

function prepare(size) {
  return {
    size,
    label: `${size.toLocaleString("en")} files`,
    root: generateWorkspace(size),
    file: fileName(size / 2),
    ours: [],
    theirs: [],
    checks: [],
  };
}

async function measureRound({ size, root, file, ours, theirs, checks }) {
  rmSync(join(root, CANARY), { force: true });
  checks.push(
    await timed(async () => {
      assert.match((await promisify(execFile)(process.execPath, [CLI, "check", "--cwd", root])).stderr, /^No problems/);
    }),
  );
  writeFileSync(join(root, CANARY), 'export const wrong: number = "";\n');
  theirs.push(await baselineSession(root, file));
  ours.push(await serverSession(root, file, CANARY, size));
}

const typical = (sessions, key) => median(sessions.flatMap((session) => session[key]));

function targetRows({ label, ours, theirs }) {
  const requestRows = Object.keys(ours[0].requests).map((name) => {
    const slowest = percentile(
      ours.flatMap(({ requests }) => requests[name]),
      0.95,
    );
    return row(`${name}, 95th percentile, against our edit, ${label}`, slowest, typical(ours, "edits"), "ms", 1);
  });
  return [
    row(`start to diagnostics, ${label}`, typical(ours, "start"), typical(theirs, "start"), "ms", 0.33),
    row(`edit to diagnostics, ${label}`, typical(ours, "edits"), typical(theirs, "edits"), "ms", 0.25),
    ...requestRows,
    row(`memory with the compiler, ${label}`, typical(ours, "memory"), typical(theirs, "memory"), "MiB", 1),
  ];
}

async function typicalEditIn(root) {
  try {
    return median(await editsOnly(root, fileName(0)));
  } finally {
    rmSync(root, { recursive: true });
  }
}

export async function runEditorBenchmark({ rounds = 3 } = {}) {
  const [small, large] = [10, 1000].map(prepare);
  try {
    for (let round = 0; round < rounds; round++) for (const size of [small, large]) await measureRound(size);
    large.long = await longSession(large.root, large.file, CANARY, LONG_SESSION_EDITS);
  } finally {
    for (const { root } of [small, large]) rmSync(root, { recursive: true });
  }
  const [fewRoutes, manyRoutes] = [await typicalEditIn(generateRoutes(200)), await typicalEditIn(generateRoutes(2000))];
  // TypeScript follows each name back through every constant before it, so its own time for those is quadratic.
  const fewListed = await typicalEditIn(generateRoutes(200, false));
  const manyListed = await typicalEditIn(generateRoutes(2000, false));
  const [plain, importing] = [await typicalEditIn(generateRoutes(1)), await typicalEditIn(generateLargeImport())];
  const growth = (name, key, limit) =>
    row(`${name}, 1,000 files against 10`, typical(large.ours, key), typical(small.ours, key), "ms", limit);
  return [
    ...targetRows(small),
    ...targetRows(large),
    growth("edit to diagnostics", "edits", 2),
    row("edit to diagnostics, 2,000 routes against 200", manyRoutes, fewRoutes, "ms", 10, "linear (10×)"),
    row("the same, with the routes written in their list", manyListed, fewListed, "ms", 10, "linear (10×)"),
    row("edit to diagnostics, importing 22 MB of JSON against none", importing, plain, "ms"),
    row("memory after 5,000 edits against 1,000", large.long.late, large.long.early, "MiB", 1.1, "flat (1.1×)"),
    growth("start to every file checked", "settled"),
    growth("references in every file", "references"),
    growth("rename in every file", "rename"),
    row("check, 1,000 files against 10", median(large.checks), median(small.checks), "ms"),
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const rows = await runEditorBenchmark({ rounds: Number(process.argv[2] ?? 3) });
  console.table(rows.map(({ ratio, ...rest }) => ({ ...rest, ratio: Number(ratio.toFixed(2)) })));
}
