import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as core from "@ucdjs/pipeline-core";
import * as presets from "@ucdjs/pipeline-presets";
import { expect, test } from "vitest";
import { workspace } from "../support/cli.js";
import { filesIn } from "../support/folders.js";
import { requireData, sharedPath } from "../support/real-data.js";
import { typeErrors } from "../support/type-check.js";

/** The guides are plain text: a statement starts at the margin, and ends on that line or at the margin again. */
const EXAMPLE = /(?:^(?:import |const |\{$)(?:.*;$|[^]*?^\}.*$)\n*)+/gm;

/** The examples are fragments, which take these names as given. */
const GIVEN = {
  "@ucdjs/pipeline-core": Object.keys(core),
  "@ucdjs/pipeline-presets": Object.keys(presets),
  "./given.js": ["backend", "publishedPropertyJsonParser"],
};

const given = `import type { ParseContext, ParsedRow, PropertyJson } from "@ucdjs/pipeline-core";
import { createMemoryBackend } from "@ucdjs/pipeline-core/sources";
export const backend = createMemoryBackend({ files: { "1.0.0": [{ path: "a.txt", content: "" }, { path: "dropped.md", content: "" }] } });
export async function* publishedPropertyJsonParser(ctx: ParseContext): AsyncIterable<ParsedRow> {
  for (const { value } of (JSON.parse(await ctx.readContent()) as PropertyJson).entries) yield { sourceFile: "", kind: "point", value };
}`;

function asModule(example) {
  const code = example.replace(/^\{$/m, `const output: import("@ucdjs/pipeline-core").RouteOutputDefinition = {`);
  const imported = code.match(/^import \{[^}]*\}/gm)?.join() ?? "";
  const imports = Object.entries(GIVEN).map(
    ([module, names]) =>
      `import { ${names.filter((name) => !new RegExp(`\\b${name}\\b`).test(imported))} } from "${module}";\n`,
  );
  return `${imports.join("")}${code.replace(/^const /m, "export const ")}`;
}

function examples(context) {
  requireData(context, sharedPath("spec"));
  const found = readdirSync(sharedPath("spec")).flatMap(
    (page) => readFileSync(sharedPath("spec", page), "utf8").match(EXAMPLE) ?? [],
  );
  expect(found).toHaveLength(11);
  return Object.fromEntries(found.map((example, index) => [`example-${index}.ts`, asModule(example)]));
}

test("every example in the UCD.js guides type-checks", (context) => {
  expect(typeErrors({ ...examples(context), "given.ts": given })).toBe("");
});

// The guides give the publishing route twice.
test.for([0, 1])("every example runs, with publishing route %i", async (publisher, context) => {
  const modules = examples(context);
  const text = `import * as core from "@ucdjs/pipeline-core";
    import { standardParser as parser } from "@ucdjs/pipeline-presets";
    const modules = await Promise.all([${Object.keys(modules).map((name) => `import("./${name}")`)}]);
    const all = (name) => modules.flatMap((module) => module[name] ?? []);
    const define = (id, inputs, routes) => core.definePipeline({ id, name: id, versions: ["1.0.0"], inputs, routes });
    const names = { id: "names", filter: core.always(), parser, resolver: (ctx) => ctx.file.name, outputs: all("output") };
    export const a = define("traced-outputs", all("colorsSource"), [all("publishedColorsRoute")[${publisher}]]);
    export const b = define("consumer", all("publishedColorsInput"), all("publishedOutputConsumerRoute"));
    export const c = define("custom", [...all("mySource"), ...all("source")], [names]);`;
  const { data, root } = workspace({ ...modules, "given.ts": given, "all.ucd-pipeline.ts": text });
  expect(await data()).toMatchObject([
    { version: "1.0.0", property: "colors", file: "colors.txt", entries: [{ codePoint: "FF0000", value: "Red" }] },
    { entries: [{ value: "Consumed 1 entries from pipeline-output/traced-outputs/filesystem-archive/0/colors.json" }] },
    "a.txt",
  ]);
  const written = filesIn(join(root, ".tmp/pipeline-playground-outputs"));
  expect(written).toEqual(["archive/1.0.0/published-colors/colors.json", "summaries/1.0.0/names.txt"]);
});
