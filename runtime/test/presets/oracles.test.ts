// The full preset on real files, held against the files' own totals and against another parser's results.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createDirectorySource } from "@ucdjs/pipeline-core/sources";
import { blocksRoute, createFullPipeline } from "@ucdjs/pipeline-presets";
import { beforeEach, describe, expect, test } from "vitest";
import { requireData, ucdPath } from "../support/real-data.js";
import { resultsOf, runPipeline } from "../support/stages.js";

const CODE_POINTS = 0x110000;
const require = createRequire(import.meta.url);

function bounds({ range, codePoint }) {
  const [first, last = first] = (range ?? codePoint).split("..").map((end) => Number.parseInt(end, 16));
  return [first, last + 1];
}

const sizeOf = (entry) => (entry.sequence ? 1 : bounds(entry)[1] - bounds(entry)[0]);

/** The value of every code point. */
function table({ entries, defaults = [] }, unlisted?) {
  const values = Array(CODE_POINTS).fill(unlisted);
  for (const entry of [...defaults, ...entries]) values.fill(entry.value, ...bounds(entry));
  return values;
}

function differences(ours, theirs, same = (a, b) => a === b) {
  const found = [];
  for (let codePoint = 0; codePoint < ours.length && found.length < 5; codePoint++) {
    if (!same(ours[codePoint], theirs[codePoint]))
      found.push(`${codePoint.toString(16)}: ${ours[codePoint]}, not ${theirs[codePoint]}`);
  }
  return found;
}

/** Each `# Total` line that ends a section of data, with the fields after the key on the section's lines. */
function* sectionsOf(text) {
  let fields = new Set<string>();
  let unlisted = 0;
  for (const line of text.split("\n")) {
    if (/^[0-9A-F]/.test(line)) fields.add(line.split("#")[0].split(";")[1]?.trim() ?? "");
    unlisted += Number(/(\d+) code points not listed here/.exec(line)?.[1] ?? 0);
    const total = /^# Total (?:code points|elements): (\d+)/.exec(line)?.[1];
    if (total === undefined) continue;
    if (fields.size > 0) yield { fields, listed: Number(total) - unlisted };
    fields = new Set();
    unlisted = 0;
  }
}

describe.each(["15.0.0", "16.0.0", "4.1.0"])("Unicode %s", (version) => {
  const folder = ucdPath(version);
  const oracleFolder = dirname(require.resolve(`@unicode/unicode-${version}/package.json`));
  // In plane 16, the 4.1.0 package lacks lines that Scripts.txt and DerivedCoreProperties.txt have. The # Total lines cover those.
  const oracleEnd = version === "4.1.0" ? 0x100000 : CODE_POINTS;
  let run;

  beforeEach(async (context) => {
    requireData(context, folder);
    run ??= await runPipeline(
      createFullPipeline({ versions: [version], inputs: [createDirectorySource({ path: folder })], strict: true }),
    );
  });

  const result = (property) => run.data.find((candidate) => candidate.property === property);
  const resultsOfFile = (name) => run.data.filter(({ file }) => file === name);
  const pathsRead = () =>
    readdirSync(folder, { recursive: true }).filter((path) => resultsOfFile(basename(path)).length > 0);
  const oracle = async (...path) => (await import(pathToFileURL(join(oracleFolder, ...path)).href)).default;

  async function oracleTable(
    property,
    values = readdirSync(join(oracleFolder, property)).filter((name) => !name.includes(".")),
  ) {
    const filled = Array(CODE_POINTS).fill(undefined);
    for (const value of values)
      for (const { begin, end } of await oracle(property, value, "ranges.mjs")) filled.fill(value, begin, end);
    return filled;
  }

  test("runs without an error", () => {
    expect(run).toMatchObject({
      status: "completed",
      errors: [],
      summary: { matchedFiles: version === "4.1.0" ? 7 : 8 },
    });
  });

  test("every data line is an entry", () => {
    for (const path of pathsRead()) {
      const lines = readFileSync(join(folder, path), "utf8")
        .split("\n")
        .filter((line) => /^[^#\s]/.test(line) && !/^[^#]*, First>/.test(line));
      const results = resultsOfFile(basename(path)).filter(({ property }) => !property.startsWith("UnicodeData_"));
      expect(
        results.flatMap(({ entries }) => entries),
        path,
      ).toHaveLength(lines.length);
    }
  });

  test("every # Total line adds up", () => {
    let checked = 0;
    for (const path of pathsRead()) {
      const results = resultsOfFile(basename(path));
      const sections = [...sectionsOf(readFileSync(join(folder, path), "utf8"))];
      if (sections.length === 0) continue;
      // The second field is the property in a file of several, and otherwise the first value.
      const counts = new Map();
      for (const { property, entries } of results) {
        for (const entry of entries) {
          const field = results.length > 1 ? property.replace(/^Emoji_/, "") : [entry.value].flat()[0];
          counts.set(field, (counts.get(field) ?? 0) + sizeOf(entry));
        }
      }
      const namesOf = ({ fields }) => [...fields].join();
      for (const section of sections) {
        const stated = sections
          .filter((other) => namesOf(other) === namesOf(section))
          .reduce((sum, { listed }) => sum + listed, 0);
        expect(
          [...section.fields].reduce((sum, field) => sum + counts.get(field), 0),
          `${path} ${namesOf(section).slice(0, 40)}`,
        ).toBe(stated);
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(100);
  });

  test("UnicodeData and DerivedGeneralCategory agree on every code point", () => {
    const categories = table(result("UnicodeData"), "Cn");
    expect(differences(categories, table(result("DerivedGeneralCategory")))).toEqual([]);
    if (version !== "15.0.0") return;
    expect(
      ["Cn", "Lu", "Ll", "Lt"].map((wanted) => categories.filter((category) => category === wanted).length),
    ).toEqual([825_345, 1831, 2233, 31]);
  });

  test("scripts and blocks equal the oracle's", async () => {
    const loose = (name) =>
      name === "Unknown" || name === "No_Block" ? undefined : name?.replace(/[-_ ]/g, "").toLowerCase();
    const same = (ours, theirs) => ours === theirs || loose(ours) === loose(theirs);
    expect(differences(table(result("Scripts")).slice(0, oracleEnd), await oracleTable("Script"), same)).toEqual([]);
    expect(differences(table(result("Blocks")), await oracleTable("Block"), same)).toEqual([]);
  });

  // The oracle has long names where the files have short ones, so the two must divide the code points in the same way.
  test.for([
    ["DerivedGeneralCategory", "General_Category"],
    ["LineBreak", "Line_Break"],
  ])("%s equals the oracle's", async ([ours, theirs]) => {
    const groupings = /^(Cased_Letter|Letter|Mark|Number|Punctuation|Symbol|Separator|Other)$|\./;
    const expected = await oracleTable(
      theirs,
      readdirSync(join(oracleFolder, theirs)).filter((name) => !groupings.test(name)),
    );
    const actual = table(result(ours), "XX");
    const longNames = new Map();
    const same = (short, long = "Unknown") => (longNames.get(short) ?? longNames.set(short, long).get(short)) === long;
    expect(differences(actual, expected, same)).toEqual([]);
    expect(new Set(longNames.values()).size).toBe(longNames.size);
  });

  test("binary properties equal the oracle's", async () => {
    const binary = ["PropList.txt", "DerivedCoreProperties.txt", "emoji-data.txt"]
      .flatMap(resultsOfFile)
      .filter(({ property }) => property !== "InCB");
    expect(binary.length).toBeGreaterThan(35);
    for (const { property, entries } of binary) {
      const name = property.replace(/^Emoji_/, "");
      const expected = await oracle("Binary_Property", name, "code-points.mjs");
      const actual = entries.flatMap((entry) =>
        Array.from({ length: sizeOf(entry) }, (_, offset) => bounds(entry)[0] + offset),
      );
      const [ours, theirs] = [actual, expected].map((codePoints) =>
        codePoints.filter((codePoint) => codePoint < oracleEnd).join(),
      );
      expect(ours === theirs, name).toBe(true);
    }
  });

  test.runIf(version !== "4.1.0")("case foldings and emoji sequences equal the oracle's", async () => {
    const common = result("CaseFolding").entries.filter(({ value }) => value[0] === "C");
    expect(
      new Map(common.map(({ codePoint, value }) => [Number.parseInt(codePoint, 16), Number.parseInt(value[1], 16)])),
    ).toEqual(await oracle("Case_Folding", "C", "code-points.mjs"));
    const joined = result("emoji-zwj-sequences").entries.map(({ sequence }) =>
      String.fromCodePoint(...sequence.map((part) => Number.parseInt(part, 16))),
    );
    expect(joined.toSorted()).toEqual(
      (await oracle("Sequence_Property", "RGI_Emoji_ZWJ_Sequence", "index.mjs")).toSorted(),
    );
  });

  test.runIf(version === "16.0.0")("each property has its own values and defaults", () => {
    expect(result("DerivedBidiClass").defaults).toHaveLength(24);
    expect(new Set(table(result("InCB")))).toEqual(new Set(["None", "Linker", "Consonant", "Extend"]));
    expect(result("Math").defaults).toBeUndefined();
    expect(result("NFKC_CF").defaults).toEqual([{ range: "0000..10FFFF", value: "<code point>" }]);
    expect(result("NFKC_CF").entries).toContainEqual({ codePoint: "00AD", value: "" });
  });
});

test("the blocks of Unicode 3.0.0 are ranges", async (context) => {
  requireData(context, ucdPath("3.0.0"));
  const [{ entries }] = await resultsOf(createDirectorySource({ path: ucdPath("3.0.0") }), blocksRoute);
  expect(entries.filter(({ range }) => range)).toHaveLength(88);
  expect(entries[0]).toEqual({ range: "0000..007F", value: "Basic Latin" });
});
