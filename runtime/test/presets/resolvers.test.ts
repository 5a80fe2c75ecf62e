import { byProp, bySource, not } from "@ucdjs/pipeline-core";
import { normalizeCodePoints, sortByCodePoint } from "@ucdjs/pipeline-core/transforms";
import {
  createFilterByPipelineFilter,
  createGroupedResolver,
  createPropertyJsonResolver,
  createRowFilter,
  multiPropertyParser,
} from "@ucdjs/pipeline-presets";
import { describe, expect, test } from "vitest";
import { resultsOf, rowsOf, sourceOf } from "../support/stages.js";

const ALL = "0000..10FFFF";
const MIXED = `002B; Math\n# @missing: ${ALL}; InCB; None\n094D; InCB; Linker\n0915; InCB; Consonant\n003C; Math`;
const byProperty = { parser: multiPropertyParser, resolver: createGroupedResolver({ groupBy: "property" }) };
const rebuildRows = {
  id: "rebuild",
  async *fn(_ctx, rows) {
    for await (const row of rows) yield JSON.parse(JSON.stringify(row));
  },
};

describe("propertyJsonResolver", () => {
  test("orders by number, stably, with names after in text order", async () => {
    expect(await resultsOf("zeta; 1\n10000; 2\n1100..1101; 3\nalpha; 4\n1100; 5\n0041 0301; 6")).toEqual([
      {
        version: "1.0.0",
        property: "Data",
        file: "Data.txt",
        entries: [
          { sequence: ["0041", "0301"], value: "6" },
          { range: "1100..1101", value: "3" },
          { codePoint: "1100", value: "5" },
          { codePoint: "10000", value: "2" },
          { codePoint: "alpha", value: "4" },
          { codePoint: "zeta", value: "1" },
        ],
      },
    ]);
  });

  test("leaves out rows with no value, and only those", async () => {
    async function* parser() {
      yield* [
        { kind: "point", codePoint: "0041" },
        { kind: "point", codePoint: "0042", value: "" },
        { kind: "alias", value: "a" },
      ];
    }
    expect((await resultsOf("", { parser }))[0].entries).toEqual([{ codePoint: "0042", value: "" }, { value: "a" }]);
  });

  test("takes a property name, and can leave defaults out", async () => {
    const [result] = await resultsOf(`# @missing: ${ALL}; X`, {
      resolver: createPropertyJsonResolver({ property: "P", includeDefaults: false }),
    });
    expect(result).toStrictEqual({ version: "1.0.0", property: "P", file: "Data.txt", entries: [] });
  });
});

describe("defaults", () => {
  test("come in file order, through built-in and user-written transforms", async () => {
    const text = `# @missing lines follow\n# @missing: ${ALL}; <script>\n0041; L\n#@missing:0590..05ff ;R # Hebrew\n# @missing: ${ALL}; NaN; ; NaN`;
    const [{ defaults }] = await resultsOf(text, { transforms: [normalizeCodePoints, rebuildRows, sortByCodePoint] });
    expect(defaults).toEqual([
      { range: ALL, value: "<script>" },
      { range: "0590..05FF", value: "R" },
      { range: ALL, value: ["NaN", "", "NaN"] },
    ]);
  });

  test("stay with their own file", async () => {
    const results = await resultsOf(
      sourceOf({ "a.txt": `# @missing: ${ALL}; A`, "b.txt": "0041; B", "c.txt": `# @missing: ${ALL}; C` }),
    );
    expect(results.map(({ defaults }) => defaults?.[0].value)).toEqual(["A", undefined, "C"]);
  });

  test("that name a property go to its result alone", async () => {
    const none = [{ range: ALL, value: "None" }];
    expect((await resultsOf(MIXED, byProperty)).map(({ property, defaults }) => [property, defaults])).toEqual([
      ["Math", undefined],
      ["InCB", none],
    ]);
    expect((await resultsOf(MIXED, { parser: multiPropertyParser, filter: byProp("InCB") }))[0].defaults).toEqual(none);
    expect(
      (await resultsOf(MIXED, { parser: multiPropertyParser, filter: byProp("Math") }))[0].defaults,
    ).toBeUndefined();
    expect((await resultsOf(MIXED, { parser: multiPropertyParser }))[0].defaults).toEqual([
      { range: ALL, property: "InCB", value: "None" },
    ]);
  });

  test("that name no property belong to the section that they head", async () => {
    const results = await resultsOf(`0340; Comp_Ex\n# @missing: ${ALL}; Yes\n00C0; NFD_QC; N`, byProperty);
    expect(results.map(({ defaults }) => defaults)).toEqual([undefined, [{ range: ALL, value: "Yes" }]]);
  });

  test("are not given to a group that is only part of a property", async () => {
    for (const groupBy of ["value", (row) => row.codePoint] as const) {
      const results = await resultsOf(`# @missing: ${ALL}; Unknown\n0041; Latin\n0391; Greek`, {
        resolver: createGroupedResolver({ groupBy }),
      });
      expect(results.map(({ defaults }) => defaults)).toEqual([undefined, undefined]);
    }
  });
});

describe("createGroupedResolver", () => {
  test("gives groups in order of first appearance, each sorted", async () => {
    const resolver = createGroupedResolver({ groupBy: "value", propertyNameFn: (key, ctx) => `${key}@${ctx.version}` });
    const results = await resultsOf("0043; b\n0042; a; z\n0041; b\n0044", { resolver });
    expect(results.map(({ property, entries }) => [property, entries.map((entry) => entry.codePoint)])).toEqual([
      ["b@1.0.0", ["0041", "0043"]],
      ["a,z@1.0.0", ["0042"]],
      ["unknown@1.0.0", ["0044"]],
    ]);
  });

  test("takes any text as a key", async () => {
    const results = await resultsOf("0041; __proto__\n0042; constructor", byProperty);
    expect(results.map(({ property }) => property)).toEqual(["__proto__", "constructor"]);
  });
});

test.each([
  [createRowFilter({ property: "InCB" }), ["094D", "0915"]],
  [createRowFilter({ property: /^M/g }), ["002B", "003C", "0050"]],
  [createRowFilter({ property: "InCB", value: /^L/ }), ["094D"]],
  [createRowFilter({ value: "" }), ["00AD"]],
  [createRowFilter({ kind: "range" }), ["0050"]],
  [createRowFilter({ kind: ["sequence", "range"] }), ["0050"]],
  [createFilterByPipelineFilter(not(byProp(/Math|InCB/))), ["00AD"]],
  [createFilterByPipelineFilter(bySource("memory")), ["002B", "094D", "0915", "003C", "0050", "00AD"]],
])("row filter %# keeps the rows that it names", async (transform, kept) => {
  const rows = await rowsOf(`${MIXED}\n0050..0051; Math\n00AD; NFKC_CF;`, {
    parser: multiPropertyParser,
    transforms: [transform],
  });
  expect(rows.map((row) => row.codePoint ?? row.start)).toEqual(kept);
});
