// The full preset on every real folder at hand, held against a reading of the lines that knows no file's layout.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { byName } from "@ucdjs/pipeline-core";
import { createDirectorySource } from "@ucdjs/pipeline-core/sources";
import { expandRanges } from "@ucdjs/pipeline-core/transforms";
import { createFullPipeline, unicodeDataParser } from "@ucdjs/pipeline-presets";
import { expect, test } from "vitest";
import { requireData, sharedPath, ucdPath } from "../support/real-data.js";
import { collect, resultsOf, runPipeline } from "../support/stages.js";

const FOLDERS = [
  ...["16.0.0", "15.0.0", "8.0.0", "4.1.0", "3.0.0"].map((version) => [version, ucdPath(version)]),
  ["5.1.0", sharedPath("ucd/layouts/5.1.0")],
  ["3.0.0", sharedPath("ucd/layouts/3.0.0")],
  ["1.0", sharedPath("ucd/layouts/emoji-1.0")],
];

const NOT_DATA = /ReadMe|Test\.txt|Index|NamesList|allkeys/;

/** Every text that a file's results state, under the code points or the name that it is stated of. */
function statedBy(results) {
  const stated = new Map<string, string[]>();
  for (const { property, entries } of results) {
    for (const entry of entries) {
      const values = [entry.value].flat();
      const key = entry.range ?? entry.codePoint ?? entry.sequence?.join(" ") ?? values[0];
      for (const name of new Set([key, ...key.split("..")])) {
        if (!stated.has(name)) stated.set(name, []);
        stated.get(name).push(...values, ...key.split(".."), property.replace(/^Emoji_/, ""));
      }
    }
  }
  return stated;
}

/** The fields of the file's lines that the results do not state. */
function lostFields(text, results) {
  const stated = statedBy(results);
  const lost = [];
  for (const line of text.split(/\r?\n/)) {
    if (/^\s*(#|$)|^Property dump|^\*+$/.test(line)) continue;
    const data = line.includes("\tk") ? line.split("\t") : line.split(/#| +\(\d+ chars/)[0].split(";");
    const [key, ...fields] = data.map((field) => field.trim());
    const known = stated.get(key.replace(/^U\+/, "")) ?? stated.get(key);
    if (!known) lost.push(line);
    const labels = fields.map((field) => field.replace(/, (First|Last)>$/, ">"));
    lost.push(...labels.filter((field) => field && !known?.includes(field)).map((field) => `${field} of ${line}`));
  }
  return lost.slice(0, 3);
}

test.for(FOLDERS)(
  "no file is refused, and no field or default lost, in %s at %s",
  async ([version, folder], context) => {
    requireData(context, folder);
    const inputs = [createDirectorySource({ path: folder })];
    const { errors, data } = await runPipeline(createFullPipeline({ versions: [version], inputs, strict: true }));
    expect(errors).toEqual([]);

    const paths = readdirSync(folder, { recursive: true }).filter(
      (path) => path.endsWith(".txt") && !NOT_DATA.test(path),
    );
    expect(paths).not.toEqual([]);
    for (const path of paths) {
      const text = readFileSync(join(folder, path), "utf8");
      const results = data.filter(({ file }) => file === basename(path));
      expect(lostFields(text, results), path).toEqual([]);
      expect(
        results.flatMap(({ defaults = [] }) => defaults),
        path,
      ).toHaveLength(text.match(/^# @missing\b/gm)?.length ?? 0);
    }
  },
);

test("expanded, UnicodeData names every code point as DerivedName does", async (context) => {
  requireData(context, ucdPath("16.0.0"));
  const source = createDirectorySource({ path: ucdPath("16.0.0") });
  const route = { filter: byName("UnicodeData.txt"), parser: unicodeDataParser, transforms: [expandRanges] };
  const rows = await resultsOf(source, { ...route, resolver: (_ctx, all) => collect(all) }, "16.0.0");
  const ours = rows
    .map(({ codePoint, meta }) => `${codePoint} ${meta.characterName}`)
    .filter((line) => / \w/.test(line));

  const text = readFileSync(join(ucdPath("16.0.0"), "extracted/DerivedName.txt"), "utf8");
  const theirs = new Set<string>();
  for (const [, first, last = first, name] of text.matchAll(/^(\w+)(?:\.\.(\w+))? *; (.*)/gm)) {
    for (let codePoint = Number.parseInt(first, 16); codePoint <= Number.parseInt(last, 16); codePoint++) {
      const hex = codePoint.toString(16).toUpperCase().padStart(4, "0");
      theirs.add(`${hex} ${name.replace("*", hex)}`);
    }
  }
  expect(ours.filter((line) => !theirs.has(line)).slice(0, 5)).toEqual([]);
  expect(ours.length).toBe(theirs.size);
});
