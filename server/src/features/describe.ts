import { consumersOf } from "../analysis/consumers.js";
import type { Pipeline, Route } from "../analysis/model/model.js";
import { shown } from "../analysis/model/texts.js";
import { listPublished, outputUses } from "../analysis/output-paths.js";
import type { PipelineIndex } from "../analysis/pipeline-index.js";
import { routeFiles } from "../analysis/route-files.js";
import { dependencyId } from "../analysis/rules/route-links.js";
import { displayPath } from "../../../runtime/src/disk/file-identity.js";
import { code, inlineList, list, paragraphs } from "./markdown.js";

export function describePipeline(index: PipelineIndex, pipeline: Pipeline): string {
  const { id, name, folder, file, versions, routes, sources } = pipeline;
  return paragraphs(
    `**Pipeline** ${code(shown(id))} in ${code(displayPath(folder, file))}`,
    facts({
      Name: name === undefined ? [] : [name],
      Versions: versions?.map(shown) ?? [],
      Inputs: sources.map(({ label }) => label),
      Routes: routes.map((route) => shown(route.id)),
      Outputs: outputUses(pipeline).map(({ output }) => shown(output.id)),
      "Consumed by": consumersOf(index, pipeline).map((consumer) => shown(consumer.pipeline.id)),
    }),
  );
}

export function describeRoute(index: PipelineIndex, pipeline: Pipeline, route: Route): string {
  return paragraphs(
    `**Route** ${code(shown(route.id))}${pipeline.status === "loose" ? "" : ` in ${code(shown(pipeline.id))}`}`,
    facts({
      Filter: [route.filter.description],
      Files: matches(index, pipeline, route).flatMap(({ paths }) => paths),
      "Depends on": route.depends.map((item) => dependencyId(item) ?? shown(item)),
      Outputs: route.outputs.map(({ id }) => shown(id)),
    }),
  );
}

export function describeFilter(index: PipelineIndex, pipeline: Pipeline, route: Route): string {
  const found = matches(index, pipeline, route).filter(({ paths }) => paths.length > 0);
  const isComplete = pipeline.sources.every(({ files }) => files);
  return paragraphs(
    `**Filter** ${code(route.filter.description)}${pipeline.status === "loose" ? "" : ` in ${code(shown(pipeline.id))}`}`,
    found.length > 0 && (route.filter.opaque ? "May match:" : "Matches:"),
    list(found.map(({ version, paths }) => `${code(version)} → ${inlineList(paths)}`)),
    found.length === 0 &&
      (isComplete && pipeline.versions ? "Matches no file." : "Only a run can list the files of its inputs."),
  );
}

function matches(index: PipelineIndex, pipeline: Pipeline, route: Route): { version: string; paths: string[] }[] {
  return (pipeline.versions ?? []).map(({ text: version }) => ({
    version,
    paths: routeFiles(pipeline, route, version, listPublished(index))
      .files.filter(({ guessed }) => !guessed)
      .map(({ file }) => file.path),
  }));
}

function facts(values: Record<string, string[]>): string {
  return list(
    Object.entries(values)
      .filter(([, texts]) => texts.length > 0)
      .map(([label, texts]) => `${label}: ${inlineList(texts)}`),
  );
}
