import { suggestInstead } from "../../../../runtime/src/text/nearest.js";
import type { FileContext } from "../../../../runtime/src/pipeline/index.js";
import type { Problem } from "../../project/problem.js";
import type { Pipeline, Route } from "../model/model.js";
import { origin, shown } from "../model/texts.js";
import { pipelineFiles, select } from "../route-files.js";
import { changeToNearest, report } from "./report.js";

const COMPARED_FIELD = new Map<string, keyof FileContext>([
  ["byName", "name"],
  ["byPath", "path"],
  ["byDir", "dir"],
  ["byExt", "ext"],
]);

/** Whether the route may get a file in this pipeline. */
export function mayMatch(pipeline: Pipeline, route: Route): boolean {
  if (pipeline.partial || route.isFallback || pipeline.sources.length === 0 || route.filter.description === "never()")
    return true;
  const listings = versionsOf(pipeline).map((version) => pipelineFiles(pipeline, version));
  return (
    listings.length === 0 || listings.some(({ files, complete }) => !complete || select(files, route.filter).length > 0)
  );
}

/** `unmatched-filter`, for a route that cannot match. */
export function unmatchedFilter(pipeline: Pipeline, { filter }: Route): Problem[] {
  const files = versionsOf(pipeline)
    .flatMap((version) => pipelineFiles(pipeline, version).files)
    .map(({ file }) => file);
  const related = pipeline.sources.map(({ span, label }): [typeof span, string] => [
    span,
    `The files of "${label}" are here.`,
  ]);
  const start = `${filter.description} matches no file of pipeline "${shown(pipeline.id)}".`;
  for (const { name, argument } of filter.terms) {
    const field = COMPARED_FIELD.get(name);
    const sourceIds = name === "bySource" ? pipeline.sources.flatMap(({ id }) => id ?? []) : [];
    const candidates = field ? files.map((file) => file[field]) : sourceIds;
    if (candidates.length === 0 || candidates.includes(argument.text) || candidates.includes(`.${argument.text}`))
      continue;
    const message = start + suggestInstead(argument.text, candidates);
    return report("unmatched-filter", origin(argument) ?? filter.span, message, {
      related,
      fixes: changeToNearest(argument, candidates),
    });
  }
  const paths = [...new Set(files.map(({ path }) => `"${path}"`))];
  const listed = paths.slice(0, 8).join(", ") + (paths.length > 8 ? ", …" : ".");
  const instead = paths.length === 0 ? "Its inputs have no files for its versions." : `Its files: ${listed}`;
  const span = (filter.terms.length === 1 ? origin(filter.terms[0]!.argument) : undefined) ?? filter.span;
  return report("unmatched-filter", span, `${start} ${instead}`, { related });
}

function versionsOf({ versions, sources }: Pipeline): string[] {
  return versions?.map(({ text }) => text) ?? [...new Set(sources.flatMap(({ files }) => [...(files?.keys() ?? [])]))];
}
