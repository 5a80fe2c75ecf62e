import pLimit from "p-limit";
import { DEFAULT_CONCURRENCY } from "../../pipeline/definition.js";
import type { PipelineOutcome, PipelineSummary } from "../../protocol/results.js";
import type { RouteCache } from "../cache/route-cache.js";
import { Delivery } from "../deliver/delivery.js";
import type { RunEnvironment } from "../environment.js";
import { OrderedQueue } from "../deliver/ordered-queue.js";
import { Pacer } from "./pacer.js";
import type { PipelineContext } from "./pipeline-context.js";
import type { PlanStep } from "../plan/plan.js";
import { problemFrom, ProblemList, RunError, statusAfterAbort, StrayError } from "../problems.js";
import type { Publication } from "../deliver/publications.js";
import type { Route } from "../plan/routes.js";
import type { FilesystemWriter } from "../deliver/sinks/filesystem.js";
import { scheduleVersion } from "./version-run.js";

/** How many finished jobs may wait behind a slow one, beyond those in flight. */
const WAITING_JOBS = 16;

export interface SharedRunState {
  env: RunEnvironment;
  files: FilesystemWriter;
  publications: ReadonlyMap<PlanStep, Publication>;
  /** Resolves on cancellation. User code may ignore the signal, so the run does not wait for it. */
  aborted: Promise<void>;
}

export function emptySummary({ versions }: PlanStep): PipelineSummary {
  return {
    versions,
    totalRoutes: 0,
    cached: 0,
    totalFiles: 0,
    matchedFiles: 0,
    skippedFiles: 0,
    fallbackFiles: 0,
    totalOutputs: 0,
    durationMs: 0,
  };
}

export async function runPipeline(
  step: PlanStep,
  pipeline: number,
  { env, files, publications, aborted }: SharedRunState,
): Promise<PipelineOutcome> {
  const startedAt = performance.now();
  const { id, concurrency = DEFAULT_CONCURRENCY } = step.definition;
  const publication = publications.get(step) as Publication;
  const delivery = new Delivery(pipeline, id, env, files, publication);
  const [errors, warnings, summary] = [new ProblemList(), new ProblemList(), emptySummary(step)];

  const execute = async (): Promise<void> => {
    if (!(concurrency >= 1)) throw new RunError(`The concurrency of "${id}" must be at least 1, not ${concurrency}.`);
    const report = (): Promise<void> | undefined => {
      void delivery.announce();
      env.emit({ type: "progress", pipeline, done: ctx.jobsDone, total: summary.totalRoutes });
      return env.backlog?.();
    };
    const ctx: PipelineContext = {
      pipeline,
      step,
      env,
      sourceContext: {
        directory: step.project,
        signal: env.signal,
        watch: (path) => env.emit({ type: "watch", pipeline, paths: [path] }),
      },
      publication,
      delivery,
      caches: await openCaches(step, env),
      limit: pLimit(Math.floor(concurrency)),
      queue: new OrderedQueue(concurrency * 2 + WAITING_JOBS),
      errors,
      warnings,
      summary,
      jobsDone: 0,
      pacer: new Pacer(report),
    };
    if (step.versions.length === 0) warnings.add({ message: `Pipeline "${id}" has no versions.` });
    for (const version of step.versions) {
      if (!env.signal.aborted) await scheduleVersion(ctx, version, publications);
    }
    await ctx.queue.finished();
    if (!env.signal.aborted) await report();
  };

  for (const problem of step.problems) errors.add(problem);
  try {
    if (step.problems.length === 0) await Promise.race([execute(), aborted]);
    await delivery.finished();
    if (env.signal.reason instanceof StrayError) throw env.signal.reason.thrown;
  } catch (thrown) {
    errors.add(await problemFrom(thrown, env.locate));
  }
  const found = errors.toArray();
  return {
    id,
    status: env.signal.aborted ? statusAfterAbort(env.signal) : found.length > 0 ? "failed" : "completed",
    errors: found,
    warnings: warnings.toArray(),
    summary: { ...summary, totalOutputs: delivery.count, durationMs: performance.now() - startedAt },
  };
}

async function openCaches(step: PlanStep, { cacheStore }: RunEnvironment): Promise<Map<Route, RouteCache>> {
  const cached = step.routes.filter((route) => route.definition.cache === true);
  if (!cacheStore || cached.length === 0) return new Map();
  const { RouteCache } = await import("../cache/route-cache.js");
  return new Map(cached.map((route) => [route, new RouteCache(cacheStore, step, route)]));
}
