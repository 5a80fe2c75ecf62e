// What the workloads must produce comes from the plain script, which shares no code with the runtime.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const readJson = (...segments) => JSON.parse(readFileSync(join(...segments), "utf8"));

export const plainEntries = (dirs, property, version = "15.0.0") =>
  readJson(dirs.plain, version, `${property}.json`).entries;

export const plainProperties = (dirs) =>
  readdirSync(join(dirs.plain, "15.0.0")).map((name) => name.replace(".json", ""));

export const keyOf = (entry) => entry.range ?? entry.codePoint;

export function sizeOf({ range }) {
  const [first, last] = range?.split("..").map((end) => Number.parseInt(end, 16)) ?? [0, 0];
  return last - first + 1;
}

export function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return groups;
}

/** By their JSON, since a diff of 40,000 entries takes minutes. */
export function assertSame(actual, expected, what) {
  assert.ok(JSON.stringify(actual) === JSON.stringify(expected), `${what} differs from what the plain script gives`);
}

/** Checks that `<version>/<property>.json` has the plain script's entries, after `adjust`. */
export function checkEntries(
  dirs,
  { properties = plainProperties(dirs), version = "15.0.0", adjust = (entries) => entries } = {},
) {
  for (const property of properties) {
    assertSame(
      readJson(dirs.out, version, `${property}.json`).entries,
      adjust(plainEntries(dirs, property, version)),
      `${version}/${property}`,
    );
  }
}

export const dataOf = (report, id) => report.pipelines.find((pipeline) => pipeline.id === id).data;
