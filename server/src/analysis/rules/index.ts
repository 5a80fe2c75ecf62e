import type { Problem } from "../../project/problem.js";
import { sameSpan, spanKey, uniqueBy } from "../../project/span.js";
import type { FileModel, Pipeline, Route, UnusedPipeline } from "../model/model.js";
import { shown } from "../model/texts.js";
import type { PipelineIndex } from "../pipeline-index.js";
import { pathCollisions } from "./collisions.js";
import { duplicateOutputs, duplicatePipeline, duplicateRoutes } from "./duplicates.js";
import { mayMatch, unmatchedFilter } from "./filters.js";
import { quotedText, unmatchedExtensions } from "./formats.js";
import { checkPath } from "./paths.js";
import { checkLink, checkReference, declarationOf } from "./references.js";
import { insertion, report } from "./report.js";
import { routeCycles, unknownRoutes } from "./route-links.js";
import type { ReadText } from "./source-edits.js";

interface LocalFindings {
  problems: Problem[];
  /** Whether these are problems depends on the other pipelines that use the route. */
  unmatched: [Pipeline, Route][];
}

const localFindings = new WeakMap<FileModel, LocalFindings>();

/** The pipeline problems that `models` show, wherever their literals are. Each place has one of each kind. */
export function pipelineProblems(index: PipelineIndex, models: Iterable<FileModel>, readText: ReadText): Problem[] {
  const problems = [...models]
    .sort((a, b) => (a.file < b.file ? -1 : 1))
    .flatMap((model) => {
      if (!localFindings.has(model)) localFindings.set(model, checkAlone(model));
      const { problems: local, unmatched } = localFindings.get(model)!;
      return [
        ...local,
        ...unmatched
          .filter(([, route]) => !matchesElsewhere(index, route))
          .flatMap(([pipeline, route]) => unmatchedFilter(pipeline, route)),
        ...model.references.flatMap((reference) => checkReference(index, model, reference, readText)),
        ...model.pipelines.flatMap((pipeline) => checkAmongOthers(index, pipeline, readText)),
      ];
    });
  return uniqueBy(problems, ({ code, span }) => code + spanKey(span));
}

function checkAlone({ pipelines, unused }: FileModel): LocalFindings {
  const routes = new Set(pipelines.flatMap((pipeline) => pipeline.routes));
  const problems = [
    ...pipelines.flatMap((pipeline) =>
      [duplicateRoutes, unknownRoutes, routeCycles, pathCollisions].flatMap((rule) => rule(pipeline)),
    ),
    ...[...routes].flatMap((route) => [...duplicateOutputs(route), ...route.outputs.flatMap(checkPath)]),
    ...unused.flatMap(notExported),
  ];
  const unmatched = pipelines.flatMap((pipeline) =>
    pipeline.routes
      .filter((route) => route.filter.span && !mayMatch(pipeline, route))
      .map((route): [Pipeline, Route] => [pipeline, route]),
  );
  return { problems, unmatched };
}

function checkAmongOthers(index: PipelineIndex, pipeline: Pipeline, readText: ReadText): Problem[] {
  const links = (pipeline.sourcesExact && pipeline.status === "exported" ? pipeline.sources : []).flatMap(
    ({ consumes }) => {
      const publisher = consumes && index.publisherOf(consumes);
      return publisher ? checkLink(index, pipeline, consumes, publisher) : [];
    },
  );
  return [
    ...duplicatePipeline(index, pipeline),
    ...links,
    ...pipeline.routes.flatMap((route) =>
      route.outputs.flatMap((output) => quotedText(index, route, output, readText)),
    ),
    ...unmatchedExtensions(index, pipeline, readText),
    ...exportedInside(index, pipeline),
  ];
}

/** Another pipeline file that imports this one may take the pipeline out and export it. */
function exportedInside(index: PipelineIndex, pipeline: Pipeline): Problem[] {
  if (!pipeline.heldBy || !index.complete || index.modelsReading(pipeline.file).size > 1) return [];
  const message = `Pipeline "${shown(pipeline.id)}" is exported only inside "${pipeline.heldBy}", where no run will find it. Export it by itself.`;
  return report("not-exported", declarationOf(pipeline), message);
}

/** A shared route whose filter finds files in one pipeline is not mistyped. */
function matchesElsewhere(index: PipelineIndex, { filter }: Route): boolean {
  const span = filter.span!;
  return [...index.modelsReading(span.file)].some(({ pipelines }) =>
    pipelines.some(
      (pipeline) =>
        pipeline.status !== "loose" &&
        pipeline.routes.some(
          (route) =>
            route.filter.span &&
            sameSpan(route.filter.span, span) &&
            route.filter.description === filter.description &&
            mayMatch(pipeline, route),
        ),
    ),
  );
}

function notExported({ id, span, statementStart, named }: UnusedPipeline): Problem[] {
  const words = (id ?? "").match(/[A-Za-z][A-Za-z0-9]*/g) ?? [];
  const variable = [...words, "pipeline"]
    .map((word, index) => (index > 0 ? word[0]!.toUpperCase() + word.slice(1) : word))
    .join("");
  return report(
    "not-exported",
    span,
    `${id === undefined ? "This pipeline" : `Pipeline "${id}"`} is not exported, so no run will find it.`,
    {
      fixes: [
        insertion("Export the pipeline", span, statementStart, named ? "export " : `export const ${variable} = `),
      ],
    },
  );
}
