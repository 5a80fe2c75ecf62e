import { judgeFile } from "../../pipeline/filter.js";
import type { InputFile } from "./input-files.js";
import type { PlanStep } from "../plan/plan.js";
import type { Route } from "../plan/routes.js";

export interface Routing {
  filesOf: Map<Route, InputFile[]>;
  /** How many files some route took. The fallback is not a route here. */
  matched: number;
  /** How many files the fallback took. */
  fallback: number;
  /** Included files that nothing took, in a pipeline without a fallback. */
  unrouted: InputFile[];
}

/** Decides which files of a version go through which routes. */
export function routeFiles({ definition: { include }, routes }: PlanStep, listed: readonly InputFile[]): Routing {
  const included = include ? listed.filter((input) => judgeFile(include, input) !== false) : listed;
  const taken = new Set<InputFile>();
  const filesOf = new Map<Route, InputFile[]>();
  let fallback: InputFile[] | undefined;
  for (const route of routes) {
    const offered = route.isFallback ? included.filter((input) => !taken.has(input)) : included;
    const files = offered.filter((input) => judgeFile(route.definition.filter, input) !== false);
    filesOf.set(route, files);
    if (route.isFallback) fallback = files;
    else for (const input of files) taken.add(input);
  }
  return {
    filesOf,
    matched: taken.size,
    fallback: fallback?.length ?? 0,
    unrouted: fallback ? [] : included.filter((input) => !taken.has(input)),
  };
}
