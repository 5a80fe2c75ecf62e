import type { Problem } from "../project/problem.js";
import { overlaps, type Span } from "../project/span.js";
import type { Route, Text } from "./model/model.js";
import { Multimap } from "./multimap.js";
import type { PipelineIndex } from "./pipeline-index.js";

const NOT_ASSIGNABLE = new Set(["ts2322", "ts2345", "ts2769", "ts2820"]);

/** The problems of one file in order, with each mistake once although both the compiler and a rule may find it. */
export function mergeProblems(
  index: PipelineIndex,
  file: string,
  pipelineProblems: Problem[],
  typeProblems: Problem[],
): Problem[] {
  const echoes = typeProblems.length > 0 ? placesOfEchoes(index, file, pipelineProblems) : [];
  const isEcho = ({ code, span }: Problem): boolean =>
    NOT_ASSIGNABLE.has(code) && echoes.some((place) => place.start === span.start && place.file === span.file);
  // With `checkJs`, the compiler reports an import too.
  const isRepeated = ({ code, span }: Problem): boolean =>
    code === "unresolved-import" && typeProblems.some((other) => overlaps(other.span, span));
  return [
    ...pipelineProblems.filter((problem) => !isRepeated(problem)),
    ...typeProblems.filter((problem) => !isEcho(problem)),
  ].sort((a, b) => a.span.start - b.span.start);
}

/** Where the compiler complains of an id that a rule has reported, with a better message and a fix. */
function placesOfEchoes(index: PipelineIndex, file: string, problems: Problem[]): Span[] {
  const marks = problems.filter(({ code }) => code === "unknown-route" || code === "unknown-output");
  if (marks.length === 0) return [];
  const isWrong = ({ sites, pieces }: Text): boolean =>
    [...sites, ...pieces.map(({ span }) => span)].some((place) => marks.some(({ span }) => overlaps(span, place)));

  const models = [...index.modelsReading(file)];
  const outputIds = models.flatMap(({ references }) => references).flatMap(({ outputId }) => outputId ?? []);
  const routes = models.flatMap(({ pipelines }) => pipelines).flatMap((pipeline) => pipeline.routes);
  const inRoute = ({ depends, dependsLabel, reads }: Route): Span[] => {
    const wrong = depends.filter(isWrong);
    if (wrong.length === 0) return reads.filter(isWrong).flatMap(({ sites }) => sites);
    // A wrong `depends` also gives the argument of `getRouteData` a wrong type.
    return [dependsLabel ?? [], [...wrong, ...reads].flatMap(({ sites }) => sites)].flat();
  };
  return [...outputIds.filter(isWrong).flatMap(({ sites }) => sites), ...routes.flatMap(inRoute)];
}

export function byFile(problems: Problem[]): Multimap<string, Problem> {
  const grouped = new Multimap<string, Problem>();
  for (const problem of problems) grouped.add(problem.span.file, problem);
  return grouped;
}
