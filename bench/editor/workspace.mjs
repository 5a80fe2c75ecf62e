import { mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UCD_DIR } from "../lib/paths.mjs";

const SOURCES = `import { createDirectorySource } from "ucd-pipelines/sources";

export const unicode = createDirectorySource({ path: ${JSON.stringify(UCD_DIR)} });
`;

export const fileName = (number) => `p${number}.ucd-pipeline.ts`;

/** Each pipeline consumes the one before it, and the first one, which therefore has references in every file. */
function pipelineFile(number) {
  const inputs =
    number === 0
      ? ["unicode"]
      : [
          `pipelineOutputSource({ pipelineId: "pipeline-${number - 1}", outputId: "archive" })`,
          `pipelineOutputSource({ pipelineId: "pipeline-0", outputId: "summary" })`,
          "unicode",
        ];
  return `import { byName, definePipeline, definePipelineRoute, filesystemSink, pipelineOutputSource } from "ucd-pipelines/core";
import { sortByCodePoint } from "ucd-pipelines/transforms";
import { createRowFilter, propertyJsonResolver, standardParser } from "ucd-pipelines/presets";
import { unicode } from "./sources";

const parsed = definePipelineRoute({
  id: "parsed",
  filter: byName("Scripts.txt"),
  parser: standardParser,
  transforms: [createRowFilter({ value: "Greek" }), sortByCodePoint],
  resolver: propertyJsonResolver,
  outputs: [{ id: "archive", sink: filesystemSink({ baseDir: "out/${number}" }), path: "{version}/{property:kebab}.json" }],
});

const counted = definePipelineRoute({
  id: "counted",
  filter: byName("Scripts.txt"),
  depends: ["route:parsed"],
  parser: standardParser,
  resolver: async (ctx, rows) => {
    let count: number = 0;
    for await (const row of rows) count += String(row.value).length;
    return [{ version: ctx.version, count, results: ctx.getRouteData("parsed").length }];
  },
  outputs: [{ id: "summary", path: "summaries/{version}.json" }],
});

export const pipeline = definePipeline({
  id: "pipeline-${number}",
  name: "Pipeline ${number}",
  versions: ["15.0.0"],
  inputs: [${inputs.join(", ")}],
  routes: [parsed, counted],
});
`;
}

/** One file, whose pipeline has `count` routes that are each written out: as constants, or else in its list. */
export function generateRoutes(count, areConstants = true) {
  const routes = Array.from(
    { length: count },
    (_, number) => `definePipelineRoute({
  id: "route-${number}",
  filter: byName("Scripts.txt"),
  parser: standardParser,
  transforms: [createRowFilter({ value: "Greek" })],
  resolver: propertyJsonResolver,
  outputs: [{ sink: filesystemSink({ baseDir: "out" }), path: "{version}/${number}.json" }],
})`,
  );
  const constants = areConstants ? routes.map((route, number) => `const route${number} = ${route};\n`) : [];
  const listed = areConstants ? routes.map((_, number) => `route${number}`) : routes;
  const root = generateWorkspace(0);
  const text = pipelineFile(0).replace("export const pipeline", `${constants.join("\n")}\n$&`);
  writeFileSync(join(root, fileName(0)), text.replace("routes: [parsed", `routes: [${listed.join(", ")}, parsed`));
  return root;
}

/** One file, which imports about 22 MB of JSON. */
export function generateLargeImport() {
  const root = generateWorkspace(0);
  const rows = Array.from({ length: 280_000 }, (_, number) => ({
    codePoint: number.toString(16),
    name: `LETTER NUMBER ${number}`,
    category: "Lu",
    values: [1, 2],
  }));
  writeFileSync(join(root, "rows.json"), JSON.stringify(rows));
  const use = `import rows from "./rows.json";\nexport const first: string = rows[0]!.name;\n`;
  writeFileSync(join(root, fileName(0)), use + pipelineFile(0));
  return root;
}

export function generateWorkspace(size) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ucd-editor-bench-")));
  writeFileSync(join(root, "sources.ts"), SOURCES);
  for (let number = 0; number < size; number++) writeFileSync(join(root, fileName(number)), pipelineFile(number));
  return root;
}

/** Edit `step` as [before, after]. Odd steps leave one type error, even steps none, and no two give the same text. */
export function editAt(step) {
  const value = (at) => (at % 2 === 1 ? `"${at}"` : `${at}`);
  return [`number = ${value(step - 1)};`, `number = ${value(step)};`];
}
