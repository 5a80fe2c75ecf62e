import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { benchPath, UCD_DIR } from "../lib/paths.mjs";
import { assertSame, checkEntries, dataOf, groupBy, keyOf, plainEntries, readJson, sizeOf } from "./expected.mjs";

const properties = readJson(benchPath("main/property-files.json")).map((name) => name.replace(".txt", ""));

/** A check that the 20 property files came out as the plain script's, after `adjust`. */
export const entriesAfter = (adjust) => (dirs) => checkEntries(dirs, { properties, adjust });

export const wide = (workload) => ({
  group: "wide",
  folder: benchPath("wide"),
  args: ["run", workload.name],
  ...workload,
});

const padded = (key) => key.replace(/\w+/g, (codePoint) => codePoint.padStart(6, "0"));
const withPaddedKey = ({ range, codePoint, value }) =>
  range ? { range: padded(range), value } : { codePoint: padded(codePoint), value };
const onePerKey = (choose) => entriesAfter((entries) => [...groupBy(entries, keyOf).values()].map(choose));

/** Once any value of a result is an array, all are. */
function mergeByKey(entries) {
  const groups = [...groupBy(entries, keyOf).values()];
  if (groups.length === entries.length) return entries;
  return groups.map((same) => ({ ...same[0], value: [...new Set(same.map(({ value }) => value))] }));
}

function checkExpansion(dirs) {
  for (const property of properties) {
    const rows = plainEntries(dirs, property).reduce(
      (sum, entry) => sum + (sizeOf(entry) > 1000 ? 1 : sizeOf(entry)),
      0,
    );
    assert.equal(readJson(dirs.out, `${property}.txt.json`), rows);
  }
}

function checkGroups(dirs) {
  for (const file of ["DerivedCoreProperties", "PropList", "Scripts", "emoji-data"]) {
    for (const [property, entries] of groupBy(plainEntries(dirs, file), ({ value }) => value)) {
      assertSame(readJson(dirs.out, `${file}.txt`, `${property}.json`).entries, entries, property);
    }
  }
}

function checkText(dirs) {
  for (const property of properties) {
    const text = plainEntries(dirs, property)
      .map((entry) => `${keyOf(entry)}\t${entry.value}\n`)
      .join("");
    assertSame(readFileSync(join(dirs.out, `${property}.txt`), "utf8"), text, property);
  }
}

/** Debian ships Unihan as .bz2 files. */
export function unpackUnihan({ input }) {
  mkdirSync(input);
  for (const name of readdirSync(UCD_DIR).filter((file) => file.startsWith("Unihan_"))) {
    if (!name.endsWith(".bz2")) copyFileSync(join(UCD_DIR, name), join(input, name));
    else
      writeFileSync(
        join(input, name.replace(".bz2", "")),
        execFileSync("bzip2", ["-dc", join(UCD_DIR, name)], { maxBuffer: 2 ** 28 }),
      );
  }
}

function checkUnihan({ input, out }) {
  const lines = readdirSync(input).reduce(
    (sum, name) => sum + readFileSync(join(input, name), "latin1").match(/^U\+/gm).length,
    0,
  );
  assert.equal(
    readdirSync(out).reduce((sum, name) => sum + readJson(out, name).entries.length, 0),
    lines,
  );
}

function checkFullPreset(report, dirs) {
  for (const property of ["Scripts", "LineBreak", "DerivedName", "UnicodeData"]) {
    assertSame(
      dataOf(report, "full-preset").find((result) => result.property === property).entries,
      plainEntries(dirs, property),
      property,
    );
  }
}

export const stageWorkloads = [
  { name: "built-in", check: entriesAfter() },
  { name: "user-parser", check: entriesAfter() },
  {
    name: "user-transform",
    check: entriesAfter((entries) => entries.map((entry) => ({ ...entry, value: entry.value.toLowerCase() }))),
  },
  { name: "user-resolver", check: entriesAfter() },
  { name: "sort", check: entriesAfter() },
  { name: "normalize", check: entriesAfter((entries) => entries.map(withPaddedKey)) },
  { name: "expand", check: checkExpansion },
  { name: "deduplicate-first", check: onePerKey((same) => same[0]) },
  { name: "deduplicate-last", check: onePerKey((same) => same.at(-1)) },
  { name: "deduplicate-merge", check: entriesAfter(mergeByKey) },
  { name: "row-filter", check: entriesAfter((entries) => entries.filter(({ value }) => value.startsWith("L"))) },
  { name: "grouped", check: checkGroups },
  { name: "text-outputs", check: checkText },
  { name: "unihan", prepare: unpackUnihan, check: checkUnihan },
  { name: "full-preset", checkReport: checkFullPreset },
  {
    name: "cache-hit",
    cliOnly: true,
    check: entriesAfter(),
    checkReport: ({ pipelines: [{ summary }] }) => assert.equal(summary.cached, properties.length),
  },
].map(wide);
