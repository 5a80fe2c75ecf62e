import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { distPath, pipelineFile, workspace } from "../support/cli.js";
import { filesIn } from "../support/folders.js";

const giving = (head, id = "a") => pipelineFile(id, { head, result: "value" });
const installed = (name, manifest, text) => ({
  [`node_modules/${name}/package.json`]: JSON.stringify({ name, ...manifest }),
  [`node_modules/${name}/index.js`]: text,
  [`node_modules/${name}/data.txt`]: "ok",
});
const VALUE = `export const value: string = "ok";`;

test.each([
  ["a relative file", `import { value } from "./lib/x";`, { "lib/x.ts": VALUE }],
  ["TypeScript by its .js name", `import { value } from "./x.js";`, { "x.ts": VALUE }],
  ["a folder", `import { value } from "./lib";`, { "lib/index.ts": VALUE }],
  ["a file, dynamically", `const { value } = await import("./x.js");`, { "x.ts": VALUE }],
  ["JSON", `import json from "./x.json"; const { value } = json;`, { "x.json": `{ "value": "ok" }` }],
  [
    "JSON with an attribute and a BOM",
    `import value from "./x.json" with { type: "json" };`,
    { "x.json": `\uFEFF"ok"\r\n` },
  ],
  ["a node: module", `import { basename } from "node:path"; const value = basename("a/ok");`, {}],
  [
    "a file with CRLF and a BOM",
    `import { value } from "./x.js";`,
    { "x.ts": `\uFEFFenum E {\r\n  A = "ok" }\r\nexport const value = E.A;` },
  ],
  [
    "a file that reads beside itself",
    `import { value } from "./lib/x.js";`,
    {
      "lib/x.ts": `import { readFile } from "node:fs/promises";
      export const value = await readFile(new URL("data.txt", import.meta.url), "utf8"); // end`,
      "lib/data.txt": "ok",
    },
  ],
  [
    "a CommonJS file that reads beside itself",
    `import { value } from "./lib/x.cjs";`,
    {
      "lib/x.cjs": `exports.value = require("node:fs").readFileSync(__dirname + "/data.txt", "utf8");`,
      "lib/data.txt": "ok",
    },
  ],
  [
    "files that import each other",
    `import { value } from "./x.js"; import "./y.js";`,
    {
      "x.ts": `import { viaY } from "./y.js"; export function base() { return "ok"; } export const value = viaY();`,
      "y.ts": `import { base } from "./x.js"; export const viaY = () => base();`,
    },
  ],
  [
    "a file that imports it back",
    `import "./x.js"; import { value } from "./y.js"; export const base = "ok";`,
    {
      "x.ts": `import { base } from "./a.ucd-pipeline.js"; export const later = () => base;`,
      "y.ts": VALUE,
    },
  ],
  [
    "types from a file that would throw",
    `import { T } from "./x.js"; import "./y.js"; import { value } from "./z.js"; let _: T;`,
    {
      "x.ts": `export type T = 1; throw new Error("evaluated");`,
      "y.ts": "",
      "z.ts": VALUE,
    },
  ],
  [
    "a computed path, as a URL",
    `const { value } = await import(new URL("./x.mjs", import.meta.url).href);`,
    {
      "x.mjs": `export const value = "ok";`,
    },
  ],
  [
    "an ES package",
    `import { value } from "esm";`,
    installed(
      "esm",
      { type: "module", exports: { import: "./index.js" } },
      `import { readFileSync } from "node:fs"; export const value = readFileSync(new URL("data.txt", import.meta.url), "utf8");`,
    ),
  ],
  [
    "a CommonJS package",
    `import all, { value } from "@x/cjs"; all.check();`,
    installed(
      "@x/cjs",
      {},
      `Object.assign(module.exports, { check() {}, value: require("fs").readFileSync(__dirname + "/data.txt", "utf8") });`,
    ),
  ],
  [
    "a tsconfig path",
    `import { value } from "~/x";`,
    {
      "tsconfig.json": `{ /* comment */ "compilerOptions": { "paths": { "~/*": ["./lib/*"] }, } }`,
      "lib/x.ts": VALUE,
    },
  ],
  [
    "a path of an extended tsconfig",
    `import { value } from "~/x";`,
    {
      "tsconfig.json": `{ "extends": "./config/base" }`,
      "config/base.json": `{ "compilerOptions": { "paths": { "~/*": ["../lib/*"] } } }`,
      "lib/x.ts": VALUE,
    },
  ],
  [
    "a package.json import",
    `import { value } from "#x";`,
    { "package.json": `{ "imports": { "#x": "./x.ts" } }`, "x.ts": VALUE },
  ],
  [
    "an installed copy of the API, which wins",
    `import { value } from "@ucdjs/pipeline-executor";`,
    installed("@ucdjs/pipeline-executor", { type: "module" }, `export const value = "ok";`),
  ],
  ["the API by this package's name", `import { byName } from "ucd-pipelines/core"; const value = byName && "ok";`, {}],
])("a pipeline file may import %s, and nothing is written beside it", async (_, head, files) => {
  const all = { "a.ucd-pipeline.ts": giving(head), ...files };
  const { data, root } = workspace(all);
  expect(await data()).toEqual(["ok"]);
  expect(filesIn(root)).toEqual(Object.keys(all).sort());
});

test("definitions made by an installed copy of the core are read by their shape", async () => {
  const copy = `export * from ${JSON.stringify(pathToFileURL(distPath("runtime/core.js")))};
    export const definePipeline = (options) => ({ ...options, _type: "pipeline-definition", id: "from-copy" });`;
  const { json } = workspace({
    "a.ucd-pipeline.ts": pipelineFile("a"),
    ...installed("@ucdjs/pipeline-core", { type: "module" }, copy),
  });
  expect(await json("run", "--data")).toMatchObject({ code: 0, pipelines: [{ id: "from-copy", data: ["a"] }] });
});

test("import.meta describes the pipeline file, also in a CommonJS project", async () => {
  const { data, root } = workspace({
    "package.json": `{ "type": "commonjs" }`,
    "a.ucd-pipeline.ts": giving("const value = import.meta.url;"),
  });
  expect(await data()).toEqual([pathToFileURL(join(root, "a.ucd-pipeline.ts")).href]);
});

test("a shared module is evaluated once", async () => {
  const head = `import { value } from "./shared.js";`;
  const shared = "export const value = globalThis.count = (globalThis.count ?? 0) + 1;";
  const { data } = workspace({
    "a.ucd-pipeline.ts": giving(head),
    "b.ucd-pipeline.ts": giving(head, "b"),
    "shared.ts": shared,
  });
  expect(await data()).toEqual([1, 1]);
});

test("imports are evaluated in the order written, also when a later one is shared", async () => {
  const { data } = workspace({
    "a.ucd-pipeline.ts": giving(`import "./setup.js"; import { value } from "./shared.js";`),
    "b.ucd-pipeline.ts": giving(`import { value } from "./shared.js";`, "b"),
    "setup.ts": `process.env.SETTING = "set";`,
    "shared.ts": `export const value = process.env.SETTING ?? "unset";`,
  });
  expect(await data("a")).toEqual(["set"]);
});

test("each module is evaluated once, in the order that Node gives the same files, and only when it is reached", async () => {
  const module = (name, imports = "") => `${imports}\n(globalThis.order ??= []).push("${name}");`;
  const files = {
    "main.mjs": module(
      "main",
      `import "./first.mjs"; import "esm"; import "./old.cjs"; import "./shared.mjs"; import "cjs"; import "./last.mjs";`,
    ),
    "first.mjs": module("first", `import "./deep.mjs"; export const later = () => import("./lazy.mjs");`),
    "old.cjs": module("old", `exports.later = () => require("./lazy.cjs");`),
    "shared.mjs": module("shared", `import "./deep.mjs";`),
    ...Object.fromEntries(["deep.mjs", "last.mjs", "lazy.mjs", "lazy.cjs"].map((name) => [name, module(name)])),
    ...installed("esm", { type: "module", main: "index.js" }, module("esm")),
    ...installed("cjs", {}, module("cjs")),
  };
  const { data, root } = workspace({
    ...files,
    "a.ucd-pipeline.ts": giving(`import "./main.mjs"; const value = globalThis.order.join();`),
    "b.ucd-pipeline.ts": giving(`import "./shared.mjs";`, "b"),
  });
  const byNode = execFileSync(process.execPath, ["-e", `import("./main.mjs").then(() => console.log(order.join()))`], {
    cwd: root,
  });
  expect(await data("a")).toEqual([String(byNode).trim()]);
});

test("named and default exports are pipelines, and a re-exported one is listed once, at home", async () => {
  const { json } = workspace({
    "all.ucd-pipeline.ts": `export * from "./z.ucd-pipeline.js"; export const other = { id: "no" };`,
    "z.ucd-pipeline.ts": `${pipelineFile("named")}
      export const alias = pipeline;
      export default core.definePipeline({ ...defaults, id: "default" });`,
  });
  const { pipelines } = await json("list");
  expect(pipelines.map(({ id, file }) => `${id} ${file}`).sort()).toEqual([
    "default z.ucd-pipeline.ts",
    "named z.ucd-pipeline.ts",
  ]);
});
