import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { pipelineFile, READS_DATA, workspace } from "../support/cli.js";

const inOneFile = (parts, id = "a") => workspace({ "a.ucd-pipeline.ts": pipelineFile(id, parts) });

test("with --json, whatever user code prints goes to standard error", async () => {
  const head = `console.log("one"); console.table(["two"]); process.stdout.write("three");`;
  const { status, stderr } = await inOneFile({
    head,
    result: `[console.info("four"), ctx.logger.info("five", { n: 6 })].length`,
  }).json("run");
  expect([status, stderr]).toEqual(["completed", expect.stringMatching(/one[^]*two[^]*three[^]*four[^]*five.*n: 6/)]);
});

test("console output names its route, also after an await among other jobs", async () => {
  const head = `const say = (id) => async () => { await new Promise(setImmediate); console.log("from " + id); return []; };`;
  const { stderr } = await inOneFile({
    head,
    options: `routes: ["x", "y"].map((id) => ({ ...route, id, resolver: say(id) }))`,
  }).cli("run");
  expect(stderr.trim().split("\n").sort()).toEqual([
    expect.stringMatching(/\bx\] from x$/),
    expect.stringMatching(/\by\] from y$/),
  ]);
});

test("a flood of logs arrives whole", async () => {
  const { code, stderr } = await inOneFile({
    result: `Array.from({ length: 30_000 }, (_, n) => console.log("line", n)).length`,
  }).cli("run");
  expect([code, stderr.match(/line \d+\n/g).length]).toEqual([0, 30_000]);
});

test.each([
  ["LF", "", "\n"],
  ["CRLF and a BOM", "\uFEFF", "\r\n"],
])("an error shows the user's TypeScript, with %s", async (_, bom, ending) => {
  const lines = [
    "interface Unused {",
    "  a: 1;",
    "}",
    "export function fail(): never {",
    `  throw new Error("boom" as string);`,
    "}",
  ];
  const { cli, write } = inOneFile({ head: `import { fail } from "./lib.js";`, result: "fail()" });
  write({ "lib.ts": bom + lines.join(ending) });
  const { code, stderr } = await cli("run");
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/boom\n.*lib.ts:5:9\n[^]*> 5 \|   throw new Error\("boom" as string\);\n/),
  ]);
  expect(stderr).not.toMatch(/\.mjs|chunk/);
});

test("an error in the data shows that line of the data", async () => {
  const { cli, write } = inOneFile({ route: "resolver: presets.propertyJsonResolver", options: READS_DATA });
  write({ "data/x.txt": "0041; A\r\n\r\n0050..0041; L\r\n" });
  expect(await cli("run")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/data.x.txt:3[^]*> 3 \| 0050..0041; L\n/),
  });
});

test("hostile ids, logs, errors and data stay text", async () => {
  const hostile = "\u001B]0;title\u0007\u001B[2J\r\u009B\u202E";
  const head = `const text = ${JSON.stringify(hostile)}; console.log(text);`;
  const result = "ctx.logger.warn(text, { [text]: text }) ?? Promise.reject(new Error(text))";
  const routes = `routes: [{ ...route, id: text }, { ...route, resolver: presets.propertyJsonResolver }],
    name: text, versions: [text], ${READS_DATA}`;
  const { cli, write } = inOneFile({ head, result, options: routes }, `id${hostile}`);
  write({ "data/x.txt": `..${hostile}` });
  for (const args of [["run"], ["list"], ["run", hostile], [hostile]]) {
    const { stdout, stderr } = await cli(...args);
    expect(stdout + stderr).toContain("title");
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202E]/u);
  }
});

test.each([
  [{}, true],
  [{ NO_COLOR: "1" }, false],
])("a terminal gets progress and a table; with %j, colour is %s", async (more, isColored) => {
  const { cli, env, base } = inOneFile({});
  // Node has no pseudo-terminals, so the streams are made to answer as a terminal's do.
  writeFileSync(
    join(base, "terminal.mjs"),
    `import { WriteStream } from "node:tty";
    const { hasColors, getColorDepth } = WriteStream.prototype;
    for (const stream of [process.stdout, process.stderr]) Object.assign(stream, { isTTY: true, columns: 80, hasColors, getColorDepth });`,
  );
  for (const name of ["NO_COLOR", "FORCE_COLOR", "NODE_DISABLE_COLORS", "CI"]) delete env[name];
  Object.assign(
    env,
    { TERM: "xterm-256color", NODE_OPTIONS: `--import=${pathToFileURL(join(base, "terminal.mjs"))}` },
    more,
  );
  const { stdout, stderr } = await cli("run");
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/Pipeline +Status.*\na +.*completed/),
    expect.stringContaining("1/1"),
  ]);
  expect(/\[\d+m/.test(stdout + stderr)).toBe(isColored);
});
