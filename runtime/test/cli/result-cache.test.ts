import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pipelineFile, READS_DATA, toDisk, workspace } from "../support/cli.js";
import { filesIn } from "../support/folders.js";

/** Its result differs each time that it is computed. */
function cachedWorkspace(files = { "data/a.txt": "0041; A" }) {
  const text = pipelineFile("a", {
    result: "crypto.randomUUID()",
    route: `cache: true, ${toDisk("{file.name}")}`,
    options: READS_DATA,
  });
  return workspace({ "a.ucd-pipeline.ts": text, ...files });
}

const entriesIn = (cache) =>
  filesIn(cache)
    .filter((path) => /^results-v\d+\//.test(path))
    .map((path) => join(cache, path));

test("results survive between runs, outside the source tree, and a hit still writes its output", async () => {
  const { data, json, read, root, cache } = cachedWorkspace();
  const [first] = await data();
  rmSync(join(root, "out"), { recursive: true });
  expect((await json("run")).pipelines[0].summary.cached).toBe(1);
  expect(read("out/a.txt")).toBe(first);
  expect([filesIn(root), entriesIn(cache).length]).toEqual([["a.ucd-pipeline.ts", "data/a.txt", "out/a.txt"], 1]);
});

test("--no-cache neither reads nor writes results", async () => {
  const { data } = cachedWorkspace();
  const first = await data();
  expect(await data("--no-cache")).not.toEqual(first);
  expect(await data()).toEqual(first);
});

test("an edit of the data is a miss for that file only, and an unrelated pipeline file is none", async () => {
  const { data, write } = cachedWorkspace({ "data/a.txt": "0041; A", "data/b.txt": "0041; A" });
  const [a, b] = await data("a");
  write({ "data/a.txt": "0041; B", "other.ucd-pipeline.ts": pipelineFile("other") });
  expect(await data("a")).toEqual([expect.not.stringContaining(a), b]);
});

test("an entry with one changed byte is a miss, and is mended", async () => {
  const { data, cache } = cachedWorkspace();
  const [first] = await data();
  const [entry] = entriesIn(cache);
  const bytes = readFileSync(entry);
  bytes[bytes.indexOf(first)] = "z".charCodeAt(0);
  writeFileSync(entry, bytes);
  const [second] = await data();
  expect(second.slice(1)).not.toBe(first.slice(1));
  expect(await data()).toEqual([second]);
});

test("runs at once, on an empty cache, all succeed and leave whole entries", async () => {
  const { data, json } = cachedWorkspace(
    Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`data/${n}.txt`, ""])),
  );
  const computed = (await Promise.all([data(), data(), data()])).flat();
  const [{ summary, data: kept }] = (await json("run", "--data")).pipelines;
  expect(summary.cached).toBe(50);
  expect(computed).toEqual(expect.arrayContaining(kept));
});
