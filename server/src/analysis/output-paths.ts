import { defaultPathTemplate, publishedFile, withForwardSlashes } from "../../../runtime/src/rules/output-path.js";
import { parseTemplate, renderTemplate } from "../../../runtime/src/rules/path-template.js";
import type { Output, Pipeline, Reference, ResultShape, Route } from "./model/model.js";
import { known, mayBe, shown } from "./model/texts.js";
import type { PipelineIndex } from "./pipeline-index.js";
import { routeFiles, type InputFile, type ListSource } from "./route-files.js";

/** An output as one pipeline uses it. */
export interface OutputUse {
  pipeline: Pipeline;
  route: Route;
  output: Output;
}

/** One result that a route is expected to give. */
export interface ExpectedResult {
  version?: string;
  input?: InputFile;
  property?: string;
}

export interface ExpectedPath extends ExpectedResult {
  /** With a placeholder for whatever only a run can tell. */
  path: string;
  concrete: boolean;
}

export function outputUses(pipeline: Pipeline): OutputUse[] {
  return pipeline.routes.flatMap((route) => route.outputs.map((output) => ({ pipeline, route, output })));
}

/** The outputs of `publisher` that a reference may read. */
export function consumedOutputs(publisher: Pipeline, { outputId }: Reference): OutputUse[] {
  return outputUses(publisher).filter(({ output }) => !outputId?.exact || mayBe(output.id, outputId.text));
}

export function templateOf({ path, format }: Output): string | undefined {
  if (path.kind === "template" && shown(path.template) !== "") return shown(path.template).replace(/\{[^{}]*…$/, "…");
  return (path.kind === "default" || path.kind === "template") && format ? defaultPathTemplate(format) : undefined;
}

export function expectedResults(pipeline: Pipeline, route: Route, listSource?: ListSource): ExpectedResult[] {
  const versions = pipeline.versions?.map(({ text }) => text) ?? [undefined];
  return [...new Set(versions)].flatMap((version) => {
    const { files, complete } = routeFiles(pipeline, route, version ?? "", listSource);
    const inputs = files.length > 0 || (complete && version !== undefined) ? files : [undefined];
    return inputs.flatMap((input) =>
      route.results.shapes.map((shape) => ({ version, input, property: propertyOf(shape, input) })),
    );
  });
}

/** Empty for a `path` that is a function or cannot be read. */
export function expectedPaths({ pipeline, route, output }: OutputUse, listSource?: ListSource): ExpectedPath[] {
  const template = templateOf(output);
  if (template === undefined) return [];
  const parts = parseTemplate(template);
  const isWhole = output.path.kind !== "template" || output.path.template.exact;
  return expectedResults(pipeline, route, listSource).map((result) => {
    const { version, input, property } = result;
    const filePath = input?.guessed || input?.file.dir === "pipeline-output" ? undefined : input?.file.path;
    const values = {
      version,
      property,
      routeId: known(route.id),
      "file.name": input?.file.name,
      "file.path": filePath,
    };
    const concrete =
      isWhole && parts.every((part) => typeof part === "string" || renderTemplate([part], values) !== part.text);
    return { ...result, path: withForwardSlashes(renderTemplate(parts, values)), concrete };
  });
}

/** Lists a `pipelineOutputSource` as the files that its publisher is expected to give. */
export function listPublished(index: PipelineIndex): ListSource {
  return ({ consumes }, version) => {
    const publisher = consumes && index.publisherOf(consumes);
    return (
      publisher &&
      consumedOutputs(publisher, consumes).flatMap((use) =>
        expectedPaths(use)
          .filter((expected) => expected.version === version && expected.concrete)
          .map(({ path }) => publishedFile(version, publisher.id.text, use.output.id.text, "{outputIndex}", path)),
      )
    );
  };
}

function propertyOf({ property }: ResultShape, input: InputFile | undefined): string | undefined {
  if (!property) return undefined;
  return "text" in property ? property.text : input?.file.name.replace(/\.txt$/, "");
}
