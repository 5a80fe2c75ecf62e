import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isWindows, pipelineFile, READS_DATA, workspace } from "../support/cli.js";

const HEAD = `import { existsSync, readFileSync } from "node:fs";
import relative from "./lib/relative";
import aliased from "~/aliased";
import throughLink from "linked/x";
import linkedPackage from "@org/linked";
import exported from "exported";
import { nested } from "old";
import json from "./x.json";
const computed = (await import("./sides/" + process.env.SIDE + "/x.js")).default;
const loaded = [relative, aliased, throughLink, linkedPackage, exported, nested, json, computed];
loaded.push(process.env.AT_LOAD, readFileSync("at-load.txt", "utf8"));`;

const RESULT = `({ loaded, text: (await presets.propertyJsonResolver(ctx, rows))[0].entries, variable: process.env.IN_STAGE ?? null,
  file: readFileSync("current/in-stage.txt", "utf8"), exists: existsSync("maybe") })`;

const giving = (text) => `export default "${text}";`;
const tsconfig = (first) =>
  JSON.stringify({
    compilerOptions: { paths: { "~/*": [`./${first}/*`, "./second/*"], "linked/*": ["./current/*"] } },
  });

/** Each sets one thing to one of two states, `a` or `b`. */
const EDITS = {
  "a file": ({ write }, side) => write({ "lib/relative.js": giving(side) }),
  "a file that takes precedence": (space, side) => space.toggle("lib/relative.ts", side, giving("ts")),
  "a file in the first of two paths": (space, side) => space.toggle("first/aliased.ts", side, giving("first")),
  "the paths": ({ write }, side) => write({ "tsconfig.json": tsconfig(side === "a" ? "first" : "other") }),
  "a linked folder": ({ link }, side) => link("current", `sides/${side}`),
  "a linked package": ({ link }, side) => link("node_modules/@org/linked", `sides/${side}`),
  "a package's exports": ({ write }, side) =>
    write({ "node_modules/exported/package.json": JSON.stringify({ type: "module", exports: `./${side}.js` }) }),
  "a file deep in a package": ({ write }, side) =>
    write({ "node_modules/deep/index.js": `module.exports = "${side}";` }),
  JSON: ({ write }, side) => write({ "x.json": `"${side}"` }),
  "a computed import": ({ env }, side) => (env.SIDE = side),
  "a variable read while loading": ({ env }, side) => (env.AT_LOAD = side),
  "a file read while loading": ({ write }, side) => write({ "at-load.txt": side }),
  "a variable read by a stage": ({ env }, side) => (env.IN_STAGE = side === "a" ? undefined : side),
  "a file that a stage looks for": (space, side) => space.toggle("maybe", side, ""),
  "the data": ({ write }, side) => write({ "data/a.txt": `0041; ${side}` }),
};

function editableWorkspace() {
  const sides = ["a", "b"].flatMap((side) => [
    [`sides/${side}/package.json`, `{ "exports": "./x.ts" }`],
    [`sides/${side}/x.ts`, giving(side)],
    [`sides/${side}/in-stage.txt`, side],
    [`node_modules/exported/${side}.js`, giving(side)],
  ]);
  const space = workspace({
    "a.ucd-pipeline.ts": pipelineFile("a", { head: HEAD, result: RESULT, route: "cache: true", options: READS_DATA }),
    "second/aliased.ts": giving("second"),
    "other/aliased.ts": giving("other"),
    "node_modules/old/index.js": `exports.nested = require("deep");`,
    ...Object.fromEntries(sides),
  });
  const remove = (path) => rmSync(join(space.root, path), { force: true });
  const editable = {
    ...space,
    toggle: (path, side, text) => (side === "a" ? remove(path) : space.write({ [path]: text })),
    link(path, target) {
      remove(path);
      mkdirSync(dirname(join(space.root, path)), { recursive: true });
      symlinkSync(join(space.root, target), join(space.root, path));
    },
  };
  for (const edit of Object.values(EDITS)) edit(editable, "a");
  return editable;
}

test.skipIf(isWindows)("after any edit, a warm run gives what a cold one does", { timeout: 300_000 }, async () => {
  const space = editableWorkspace();
  const names = Object.keys(EDITS);
  // Every edit once, then some that undo theirs and so may meet an old entry.
  const [forth] = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed: 10, numRuns: 1 });
  const [back] = fc.sample(fc.shuffledSubarray(names, { minLength: 6, maxLength: 6 }), { seed: 11, numRuns: 1 });
  const steps = [...forth.map((name) => [name, "b"]), ...back.map((name) => [name, "a"])];

  const results = new Set([JSON.stringify(await space.data())]);
  for (const [index, [name, side]] of steps.entries()) {
    EDITS[name](space, side);
    const warm = await space.data();
    space.env.UCD_PIPELINES_CACHE_DIR = join(space.base, `cold-${index}`);
    expect(warm, name).toEqual(await space.data());
    space.env.UCD_PIPELINES_CACHE_DIR = space.cache;
    results.add(JSON.stringify(warm));
  }
  // The edits did matter, and the cache was in use.
  expect(results.size).toBeGreaterThan(names.length);
  expect((await space.json("run")).pipelines[0].summary.cached).toBe(1);
});
