import { mkdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { isOutdated, outdates } from "../src/model/inputs.js";
import { newHistory, recordRun, temporaryFolder } from "./support.js";

/** A run that read `code.ts` and the folder `data`, and wrote into that folder. */
async function setUp() {
  const root = temporaryFolder();
  const at = (file) => path.join(root, file);
  mkdirSync(at("data"));
  for (const file of ["code.ts", "data/in.txt"]) writeFileSync(at(file), "");
  const events = [{ type: "watch", paths: [at("code.ts"), at("data")] }];
  const run = await recordRun(
    newHistory(),
    { 1: { "a.json": "" } },
    { events, record: { sink: "filesystem", locator: at("data/out/a.json") } },
  );
  // File times are coarser than the clock.
  const write = (file) =>
    vi.waitUntil(() => {
      mkdirSync(path.dirname(at(file)), { recursive: true });
      writeFileSync(at(file), "x");
      return statSync(at(file)).ctimeMs > run.header.startedAt + 1;
    });
  return { run, at, write };
}

test.each([
  ["code.ts", true],
  ["data/in.txt", true],
  ["data/new/file.txt", true],
  ["data/out/by-hand.txt", true],
  ["other.ts", false],
  ["data/out/a.json", false],
  ["data/out/.ucd-pipelines-1-a.tmp", false],
])("writing %s outdates the run: %s", async (file, expected) => {
  const { run, at, write } = await setUp();
  await write(file);
  expect(await outdates(run, [at(file)])).toBe(expected);
  expect(await isOutdated(run)).toBe(expected);
});

test("a late report of a save before the run does not count, but a deletion does", async () => {
  const { run, at, write } = await setUp();
  expect(await outdates(run, [at("code.ts")])).toBe(false);
  await write("other.ts");
  rmSync(at("data/in.txt"));
  expect(await outdates(run, [at("data/in.txt")])).toBe(true);
});

test("an input that is missing does not make the run's own outputs count", async () => {
  const { run, at, write } = await setUp();
  run.inputs.add(at("data/out/missing.ts"));
  await write("data/out/a.json");
  await write("data/out/.ucd-pipelines-1-a.tmp");
  expect(await isOutdated(run)).toBe(false);
});

test("a file is known through a link to its folder", async () => {
  const { run, at, write } = await setUp();
  const link = path.join(temporaryFolder(), "link é");
  symlinkSync(at("."), link, "junction");
  await write("code.ts");
  expect(await outdates(run, [path.join(link, "code.ts")])).toBe(true);
});
