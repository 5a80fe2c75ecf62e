import { always, definePipeline, definePipelineRoute } from "@ucdjs/pipeline-core";
import { createMemorySource } from "@ucdjs/pipeline-core/sources";
import { createPipelineExecutor } from "@ucdjs/pipeline-executor";

/** `files` is `{ path: content }`, or a list of paths; the versions "1" and "2" both have them. */
export function source(files, id = "memory") {
  const pairs = Array.isArray(files) ? files.map((path) => [path, path]) : Object.entries(files);
  const list = pairs.map(([path, content]) => ({ path, content }));
  return createMemorySource({ id, files: { 1: list, 2: list } });
}

/** A row for each line, with the line as its property and its value. */
export async function* lineParser(ctx) {
  for await (const line of ctx.readLines())
    yield { sourceFile: ctx.file.path, kind: "point", property: line, value: line };
}

/** One result: the rows' values, joined by commas. */
export async function joinValues(_ctx, rows) {
  const values = [];
  for await (const row of rows) values.push(row.value);
  return values.join();
}

/** By default it takes every file and gives "<version> <route> <file>". */
export function route(id, options = {}) {
  const resolver = (ctx) => `${ctx.version} ${id} ${ctx.file.path}`;
  return definePipelineRoute({ id, filter: always(), parser: lineParser, resolver, ...options });
}

export function pipeline(routes, options = {}) {
  return definePipeline({ id: "p", name: "P", versions: ["1"], inputs: [source(["a.txt"])], routes, ...options });
}

export function runAll(pipelines, options) {
  return createPipelineExecutor().run(pipelines, options);
}

/** The result of a pipeline of these routes. */
export async function run(routes, options) {
  const [result] = await runAll([pipeline(routes, options)]);
  return result;
}

export function fail() {
  throw new Error("boom");
}

export const messages = (problems) => problems.map(({ message }) => message).join("\n");
