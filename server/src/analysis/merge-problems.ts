import type { Problem } from "../project/problem.js";
import { overlaps, type Span } from "../project/span.js";
import { Multimap } from "./multimap.js";
import type { PipelineIndex } from "./pipeline-index.js";

const NOT_ASSIGNABLE = new Set(["ts2322", "ts2345", "ts2820"]);

/** The problems of one file in order, without the compiler's echoes of a mistyped route id. */
export function mergeProblems(
  index: PipelineIndex,
  file: string,
  pipelineProblems: Problem[],
  typeProblems: Problem[],
): Problem[] {
  const marks = pipelineProblems.filter(({ code }) => code === "unknown-route").map(({ span }) => span);
  const isMarked = (span: Span): boolean => marks.some((mark) => overlaps(mark, span));
  const routes = marks.length > 0 ? index.pipelinesReading(file).flatMap((pipeline) => pipeline.routes) : [];
  // A wrong `depends` also gives the argument of `getRouteData` a wrong type.
  const echoes = routes.flatMap(({ depends, reads }) => {
    const isWrong = (text: (typeof depends)[number]): boolean =>
      [...text.sites, ...text.pieces.map(({ span }) => span)].some(isMarked);
    return (depends.some(isWrong) ? [...depends.filter(isWrong), ...reads] : reads.filter(isWrong)).flatMap(
      ({ sites }) => sites,
    );
  });
  const isEcho = ({ code, span }: Problem): boolean =>
    NOT_ASSIGNABLE.has(code) && echoes.some((site) => site.start === span.start && site.file === span.file);
  // With `checkJs`, the compiler reports an import too.
  const isRepeated = ({ code, span }: Problem): boolean =>
    code === "unresolved-import" && typeProblems.some((other) => overlaps(other.span, span));
  return [
    ...pipelineProblems.filter((problem) => !isRepeated(problem)),
    ...typeProblems.filter((problem) => !isEcho(problem)),
  ].sort((a, b) => a.span.start - b.span.start);
}

export function byFile(problems: Problem[]): Multimap<string, Problem> {
  const grouped = new Multimap<string, Problem>();
  for (const problem of problems) grouped.add(problem.span.file, problem);
  return grouped;
}
