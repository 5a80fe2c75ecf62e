// Generated inputs, each at two sizes ten times apart, to show that time and memory grow no faster than the job.
import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { UCD_DIR } from "../lib/paths.mjs";
import { dataOf, plainEntries, readJson } from "./expected.mjs";
import { wide } from "./stages.mjs";

const IMPORTS = `
import { byDir, byExt, definePipeline, definePipelineRoute, pipelineOutputSource } from "@ucdjs/pipeline-core";
import { createDirectorySource, createMemorySource } from "@ucdjs/pipeline-core/sources";
import { propertyJsonResolver, standardParser } from "@ucdjs/pipeline-presets";
`;
const ONE_FILE = 'createMemorySource({ files: { "1.0.0": [{ path: "a.txt", content: "0" }] } })';
const ROUTE_COUNT = 200;

const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const hex = (number) => number.toString(16).toUpperCase().padStart(4, "0");

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

const pipelineSource = (id, input, routes) =>
  `definePipeline({ id: "${id}", name: "${id}", versions: ["1.0.0"], inputs: [${input}], routes: ${routes} })`;

function streamed(name, megabytes) {
  const scripts = () => readFileSync(join(UCD_DIR, "Scripts.txt"));
  const copies = () => Math.ceil((megabytes * 1e6) / scripts().length);
  return wide({
    name,
    args: ["run", "streamed"],
    nodeArgs: ["--max-old-space-size=256"],
    prepare({ input }) {
      const text = scripts();
      mkdirSync(input);
      for (let left = copies(); left > 0; left--) appendFileSync(join(input, "large.txt"), text);
    },
    check: (dirs) =>
      assert.equal(readJson(dirs.out, "large.txt.json"), copies() * plainEntries(dirs, "Scripts").length),
  });
}

function manyFiles(count) {
  const routes = `Array.from({ length: ${ROUTE_COUNT} }, (_, index) =>
    definePipelineRoute({ id: "r" + index, filter: byDir("d" + index), parser: standardParser, resolver: propertyJsonResolver }))`;
  return wide({
    name: `files-${count}`,
    args: ["run"],
    prepare({ input }) {
      for (const index of upTo(count))
        write(join(input, "data", `d${index % ROUTE_COUNT}`, `${index}.txt`), `${hex(index)}; v${index}\n`);
      const pipeline = pipelineSource("files", 'createDirectorySource({ path: "data" })', routes);
      write(join(input, "files.ucd-pipeline.ts"), `${IMPORTS}export default ${pipeline};`);
      return { folder: input };
    },
    checkReport(report) {
      const entries = dataOf(report, "files")
        .toSorted((a, b) => a.property - b.property)
        .flatMap((result) => result.entries);
      assert.deepEqual(
        entries,
        upTo(count).map((index) => ({ codePoint: hex(index), value: `v${index}` })),
      );
    },
  });
}

/** Link `index` of a chain: it adds one to what the link before it published. */
function link(index) {
  const input = index === 0 ? ONE_FILE : `pipelineOutputSource({ pipelineId: "link-${index - 1}", outputId: "sum" })`;
  return `export const link${index} = ${pipelineSource(
    `link-${index}`,
    input,
    `[definePipelineRoute({
    id: "add",
    filter: byExt(".txt"),
    async* parser(ctx) { yield { sourceFile: ctx.file.path, kind: "alias" as const, value: await ctx.readContent() }; },
    async resolver(_ctx, rows) { for await (const row of rows) return Number(row.value) + 1; },
    outputs: [{ id: "sum", format: "text", path: "sum.txt" }],
  })]`,
  )};\n`;
}

function chain(count) {
  return wide({
    name: `chain-${count}`,
    args: ["run"],
    prepare({ input }) {
      write(join(input, "chain.ucd-pipeline.ts"), IMPORTS + upTo(count).map(link).join(""));
      return { folder: input };
    },
    checkReport: (report) => assert.deepEqual(dataOf(report, `link-${count - 1}`), [count]),
  });
}

/** UnicodeData.txt under many versions, written to disk and counted by a consumer. */
function manyVersions(count) {
  const source = `${IMPORTS}
import { readFile } from "node:fs/promises";
import { filesystemSink } from "@ucdjs/pipeline-core";
import { unicodeDataParser } from "@ucdjs/pipeline-presets";
const versions = Array.from({ length: ${count} }, (_, index) => "15." + index + ".0");
const sink = filesystemSink({ baseDir: process.env.BENCH_OUT });
const backend = {
  listFiles: async () => [{ path: "UnicodeData.txt" }],
  readFile: () => readFile(process.env.UCD_DIR + "/UnicodeData.txt", "utf8"),
};
export const publisher = definePipeline({ id: "data", name: "Data", versions, inputs: [{ id: "ucd", backend }], routes: [{
  id: "data", filter: byExt("txt"), parser: unicodeDataParser, resolver: propertyJsonResolver,
  outputs: [{ sink, path: "{version}/data.json" }],
}] });
export const consumer = definePipeline({
  id: "counts", name: "Counts", versions, inputs: [pipelineOutputSource({ pipelineId: "data" })], routes: [{
    id: "count", filter: byExt("json"),
    async* parser(ctx) { yield JSON.parse(await ctx.readContent()); },
    async resolver(_ctx, rows) { for await (const { entries } of rows) return entries.length; },
    outputs: [{ sink, path: "{version}/count.json" }],
  }],
});`;
  return wide({
    name: `versions-${count}`,
    args: ["run"],
    cliOnly: true,
    prepare({ input }) {
      write(join(input, "versions.ucd-pipeline.ts"), source);
      return { folder: input };
    },
    check: (dirs) =>
      assert.equal(readJson(dirs.out, `15.${count - 1}.0/count.json`), plainEntries(dirs, "UnicodeData").length),
  });
}

/** 200 routes beside a package of 5,000 files. With `isCached`, every measured job is a hit. */
function besideLargePackage(isCached) {
  const routes = `Array.from({ length: ${ROUTE_COUNT} }, (_, index) => definePipelineRoute({
    id: "r" + index, cache: true, filter: byDir("d" + index), parser: standardParser, resolver: propertyJsonResolver }))`;
  const pipeline = pipelineSource("routes", 'createDirectorySource({ path: "data" })', routes);
  return wide({
    name: isCached ? "routes-cached" : "routes-uncached",
    args: isCached ? ["run"] : ["run", "--no-cache"],
    cliOnly: true,
    prepare({ input }) {
      const rows = upTo(1000).map((codePoint) => `${hex(codePoint)}; v\n`);
      for (const index of upTo(ROUTE_COUNT)) write(join(input, "data", `d${index}`, "a.txt"), rows.join(""));
      for (const name of ["index", ...upTo(5000)]) write(join(input, "node_modules/large", `${name}.js`), "");
      write(join(input, "routes.ucd-pipeline.ts"), `import "large";${IMPORTS}export default ${pipeline};`);
      return { folder: input };
    },
    checkReport: ({ pipelines: [{ summary }] }) =>
      assert.deepEqual([summary.totalRoutes, summary.cached], [ROUTE_COUNT, isCached ? ROUTE_COUNT : 0]),
  });
}

function onPipelineFiles(command, count, check) {
  return wide({
    name: `${command}-${count}`,
    args: [command, "--json"],
    cliOnly: true,
    prepare({ input }) {
      for (const index of upTo(count)) write(join(input, `link-${index}.ucd-pipeline.ts`), IMPORTS + link(index));
      return { folder: input };
    },
    check: (_dirs, stdout) => check(JSON.parse(stdout)),
  });
}

const list = (count) =>
  onPipelineFiles("list", count, ({ pipelines, errors }) => assert.deepEqual([pipelines.length, errors], [count, []]));
const check = (count) => onPipelineFiles("check", count, (problems) => assert.deepEqual(problems, []));

export const scaleWorkloads = [
  streamed("stream-100mb", 100),
  streamed("stream-1gb", 1000),
  manyFiles(1000),
  manyFiles(10_000),
  chain(100),
  chain(1000),
  manyVersions(10),
  manyVersions(100),
  besideLargePackage(false),
  besideLargePackage(true),
  list(100),
  list(1000),
  check(100),
  check(1000),
];
