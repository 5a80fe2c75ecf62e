import { getFilterDescription } from "../../pipeline/filter.js";
import { isPipelineOutputSource } from "../../pipeline/output-source.js";
import type { PipelineSourceDefinition } from "../../pipeline/source.js";
import type { RunProblem } from "../../protocol/results.js";
import { createLogger } from "../environment.js";
import { listInputFiles, type InputFile } from "./input-files.js";
import type { PipelineContext } from "./pipeline-context.js";
import type { PlanStep } from "../plan/plan.js";
import { problemFrom } from "../problems.js";
import type { Publication } from "../deliver/publications.js";
import { RouteRun } from "./route-run.js";
import type { Route } from "../plan/routes.js";
import { routeFiles, type Routing } from "../../rules/routing.js";

/** Lists and routes one version's files and queues its jobs. The next version is listed while they run. */
export async function scheduleVersion(
  ctx: PipelineContext,
  version: string,
  publications: ReadonlyMap<PlanStep, Publication>,
): Promise<void> {
  const { step, env } = ctx;
  let routing: Routing<Route, InputFile>;
  try {
    const sources = step.definition.inputs.map((source): PipelineSourceDefinition => {
      if (!isPipelineOutputSource(source)) return source;
      const publication = publications.get(step.publishers.get(source) as PlanStep) as Publication;
      return { ...source, backend: publication.backendFor(source, version) };
    });
    const logger = createLogger(env.emit, { pipeline: ctx.pipeline, pipelineId: step.definition.id, version });
    const listed = await listInputFiles(sources, version, ctx.sourceContext, logger);
    routing = routeFiles(
      { include: step.definition.include, routes: step.routes, filterOf: (route) => route.definition.filter },
      listed,
    );
    account(ctx, version, listed.length, routing);
  } catch (thrown) {
    if (!env.signal.aborted) addErrors(ctx, [{ ...(await problemFrom(thrown, env.locate)), version }]);
    return;
  }

  env.emit({ type: "progress", pipeline: ctx.pipeline, done: ctx.jobsDone, total: ctx.summary.totalRoutes });
  // The first job may never let the event loop turn again, and the listener should know by then what it is waiting for.
  if (version === step.versions[0]) await env.drain?.();

  const runs = new Map<string, RouteRun>();
  for (const route of step.order) {
    const dependencies = route.dependencies.flatMap((id) => runs.get(id) ?? []);
    const run = new RouteRun(ctx, route, version, dependencies);
    runs.set(route.id, run);
    await run.schedule(routing.filesOf.get(route) ?? []);
  }
}

/** Behind the errors of earlier versions, whose jobs may still be running. */
function addErrors({ queue, delivery, errors }: PipelineContext, problems: readonly RunProblem[]): void {
  queue.add(() => void delivery.announce(() => problems.forEach((problem) => errors.add(problem))));
}

function account(ctx: PipelineContext, version: string, listed: number, routing: Routing<Route, InputFile>): void {
  const { step, summary, warnings } = ctx;
  const { filesOf, matched, fallback, unrouted } = routing;
  summary.totalFiles += listed;
  summary.matchedFiles += matched;
  summary.fallbackFiles += fallback;
  summary.skippedFiles += listed - matched - fallback;

  if (listed === 0)
    warnings.add({ message: `Pipeline "${step.definition.id}" has no files for version ${version}.`, version });
  for (const [{ id, definition, isFallback }, files] of filesOf) {
    summary.totalRoutes += files.length;
    if (files.length > 0 || isFallback || listed === 0) continue;
    const filter = getFilterDescription(definition.filter);
    warnings.add({
      message: `Route "${id}" matches no file of version ${version}${filter ? `, with ${filter}` : ""}.`,
      routeId: id,
      version,
    });
  }
  if (!step.definition.strict) return;
  addErrors(
    ctx,
    unrouted.map(({ file: { path } }) => ({
      message: `No route matches "${path}", and the pipeline is strict.`,
      version,
      file: path,
    })),
  );
}
