import { readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { requireData, ucdPath } from "../../runtime/test/support/real-data.js";
import { parseCodePoint } from "../src/model/properties/code-points.js";
import { differenceReport } from "../src/model/properties/difference-report.js";
import { rangeDifferences } from "../src/model/properties/difference.js";
import { lookUpReport } from "../src/model/properties/look-up.js";
import { parseProperty } from "../src/model/properties/property.js";
import { newHistory, recordRun } from "./support.js";

const json = (entries, defaults) => JSON.stringify({ property: "P", entries, defaults });
const property = (entries, defaults) => parseProperty(json(entries, defaults));
const changedPoints = (differences) =>
  differences.flatMap(({ first, last }) => Array.from({ length: last - first + 1 }, (_, at) => first + at));

test.each([
  ["U+1F600", 0x1f600],
  ["u+1f600", 0x1f600],
  [" 1F600 ", 0x1f600],
  ["0x41", 0x41],
  ["😀", 0x1f600],
  ["A", 0x41],
  [" ", 0x20],
  ["❤\uFE0F", 0x2764],
  ["\uFE0F", 0xfe0f],
  ["110000", undefined],
  ["hello", undefined],
  ["", undefined],
])("reads %j as a code point", (text, codePoint) => {
  expect(parseCodePoint(text)).toBe(codePoint);
});

test("look-up applies ranges, then the last default that covers the code point", async () => {
  const defaults = [
    { range: "0000..10FFFF", value: "L" },
    { range: "0040..004F", value: "R" },
  ];
  const run = await recordRun(
    newHistory(),
    {
      1: { "1/p.json": json([], defaults) },
      2: {
        "2/p.json": json(
          [
            { range: "0041..005A", value: "AL" },
            { codePoint: "0042", value: ["C", "0062"] },
          ],
          defaults,
        ),
      },
    },
    { record: { property: "P" } },
  );
  const scope = { title: "p", versions: ["1", "2"].map((version) => ({ version, folder: run.folder, pipeline: 0 })) };
  expect(await lookUpReport(0x42, [scope])).toBe(
    [
      "U+0042  B",
      "",
      "p",
      "",
      "  Property   1             2              Route",
      "  P          R (default)   AL | C; 0062   r",
      "",
    ].join("\n"),
  );
});

test("cutting a range in two, or spelling out a default, is no difference", () => {
  const defaults = [{ range: "0000..10FFFF", value: "XX" }];
  const after = [
    { range: "0041..0045", value: "L" },
    { range: "0046..005A", value: "L" },
    { codePoint: "0100", value: "XX" },
  ];
  expect(
    rangeDifferences(property([{ range: "0041..005A", value: "L" }], defaults), property(after, defaults)),
  ).toEqual([]);
});

test("sequences are compared by their key", () => {
  const report = differenceReport(property([]), property([{ sequence: ["1F1E8", "1F1F6"], value: "flag" }]), "P");
  expect(report).toContain("1F1E8 1F1F6   — → flag");
});

test("differences are exactly the code points whose painted values differ", () => {
  const span = fc.tuple(fc.nat(40), fc.nat(8), fc.constantFrom("a", "b", "c"));
  const side = fc.tuple(fc.array(span, { maxLength: 8 }), fc.array(span, { maxLength: 3 }));
  const entries = (spans) =>
    spans.map(([first, more, value]) => ({ range: `${first.toString(16)}..${(first + more).toString(16)}`, value }));
  const paint = ([listed, defaults]) => {
    const cells = Array.from({ length: 50 }, () => ({ listed: new Set(), fallback: "" }));
    for (const [first, more, value] of defaults)
      for (const cell of cells.slice(first, first + more + 1)) cell.fallback = value;
    for (const [first, more, value] of listed)
      for (const cell of cells.slice(first, first + more + 1)) cell.listed.add(value);
    return cells.map((cell) => [...cell.listed].sort().join() || cell.fallback);
  };
  fc.assert(
    fc.property(side, side, (a, b) => {
      const [before, after] = [paint(a), paint(b)];
      const found = changedPoints(rangeDifferences(property(...a.map(entries)), property(...b.map(entries))));
      expect(found).toEqual([...before.keys()].filter((at) => before[at] !== after[at]));
    }),
    { seed: 5, numRuns: 300 },
  );
});

test("line break classes from 15.0.0 to 16.0.0 differ where another parser says they do", async (context) => {
  const versions = ["15.0.0", "16.0.0"];
  requireData(context, ...versions.map(ucdPath));
  const [before, after] = versions.map((version) => {
    const lines = readFileSync(path.join(ucdPath(version), "LineBreak.txt"), "utf8").matchAll(
      /^([\dA-F.]+) *; *(\w+)/gm,
    );
    return property(
      [...lines].map(([, range, value]) => ({ range, value })),
      [{ range: "0000..10FFFF", value: "XX" }],
    );
  });
  const [old, current] = await Promise.all(
    versions.map(async (version) => {
      const classes = Array.from({ length: 0x110000 }, () => "Unknown");
      for (const name of (await import(`@unicode/unicode-${version}`)).default.Line_Break) {
        const { default: ranges } = await import(`@unicode/unicode-${version}/Line_Break/${name}/ranges.mjs`);
        for (const { begin, end } of ranges) classes.fill(name, begin, end);
      }
      return classes;
    }),
  );
  expect(changedPoints(rangeDifferences(before, after))).toEqual(
    [...old.keys()].filter((at) => old[at] !== current[at]),
  );
});
