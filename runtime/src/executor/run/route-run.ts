import type { SourceFileContext } from "../../pipeline/data.js";
import { suggestInstead } from "../../text/nearest.js";
import type { RouteStatus } from "../../protocol/events.js";
import type { RunProblem } from "../../protocol/results.js";
import type { JobResults } from "../cache/route-cache.js";
import { createLogger } from "../environment.js";
import { FileReader } from "./file-reader.js";
import type { InputFile } from "./input-files.js";
import { fileForJob } from "./input-files.js";
import type { PipelineContext } from "./pipeline-context.js";
import { plainCopy } from "./plain-copy.js";
import { problemFrom } from "../problems.js";
import { Result } from "../deliver/result.js";
import type { Route } from "../plan/routes.js";
import { runStages } from "./run-stages.js";

/** `undefined` for a job that did not start. */
type JobOutcome = JobResults | { thrown: unknown } | undefined;

/** One route's work on one version: a job for each of its files. */
export class RouteRun {
  readonly #ctx: PipelineContext;
  readonly #route: Route;
  readonly #version: string;
  readonly #dependencies: readonly RouteRun[];
  /** Kept only when another route depends on this one. */
  #kept: JobResults[] | undefined;
  /** What `getRouteData` has given. */
  readonly #routeData = new Map<RouteRun, readonly unknown[]>();
  #status: RouteStatus = "completed";
  #cached = 0;
  #startedAt: number | undefined;
  #markFinished: (() => void) | undefined;
  readonly #finished = new Promise<void>((resolve) => (this.#markFinished = resolve));

  constructor(ctx: PipelineContext, route: Route, version: string, dependencies: readonly RouteRun[]) {
    this.#ctx = ctx;
    this.#route = route;
    this.#version = version;
    this.#dependencies = dependencies;
    this.#kept = route.dependants > 0 ? [] : undefined;
  }

  /** Resolves when every job is queued, which is long before they finish. */
  async schedule(files: readonly InputFile[]): Promise<void> {
    const { queue, limit, env, delivery } = this.#ctx;
    const ready =
      this.#dependencies.length > 0 ? Promise.all(this.#dependencies.map((run) => run.#finished)) : undefined;
    for (const input of files) {
      const room = queue.room();
      if (room) await room;
      if (env.signal.aborted) return;
      const file = fileForJob(input);
      const start = (): Promise<JobOutcome> => limit(() => this.#runJob(input, file));
      const outcome = ready ? ready.then(start) : start();
      queue.add(async () => this.#complete(input, file, await outcome));
    }
    queue.add(() => void delivery.announce(() => this.#finish(files.length)));
  }

  #failedDependency(): RouteRun | undefined {
    return this.#dependencies.find((run) => run.#status !== "completed");
  }

  #start(): number {
    if (this.#startedAt === undefined) {
      this.#startedAt = performance.now();
      this.#ctx.env.emit({
        type: "route-started",
        pipeline: this.#ctx.pipeline,
        version: this.#version,
        routeId: this.#route.id,
      });
    }
    return this.#startedAt;
  }

  async #runJob(input: InputFile, file: SourceFileContext): Promise<JobOutcome> {
    const { env, pipeline, step, sourceContext, caches } = this.#ctx;
    if (env.signal.aborted || this.#failedDependency()) return undefined;
    this.#start();
    const version = this.#version;
    const scope = { pipeline, pipelineId: step.definition.id, routeId: this.#route.id, version, file: file.path };
    const logger = createLogger(env.emit, scope);
    const reader = new FileReader(input, sourceContext);
    const run = (): Promise<unknown[]> =>
      runStages(this.#route.definition, { version, file, logger, reader, getRouteData: this.#getRouteData });
    const compute = (): Promise<unknown[]> => (env.inScope ? env.inScope(scope, run) : run());
    try {
      const cache = caches.get(this.#route);
      if (!cache) return { values: await compute(), cached: false };
      const dependencies = new Map(
        this.#dependencies.map((dependency) => [dependency.#route.id, dependency.#kept ?? []]),
      );
      return await cache.run({ file, logger, reader, dependencies, compute });
    } catch (thrown) {
      return { thrown };
    } finally {
      reader.close();
    }
  }

  readonly #getRouteData = (routeId: string): readonly unknown[] => {
    const dependency = this.#dependencies.find((run) => run.#route.id === routeId);
    if (!dependency) {
      const advice = suggestInstead(routeId, this.#route.dependencies);
      throw new Error(
        `Route "${this.#route.id}" reads "${routeId}" without "route:${routeId}" in its "depends".${advice}`,
      );
    }
    const data = this.#routeData.get(dependency) ?? dependency.#handOut();
    this.#routeData.set(dependency, data);
    return data;
  };

  /** A dependant that sorts these in place must not change what anyone else sees. */
  #handOut(): readonly unknown[] {
    const values = (this.#kept ?? []).flatMap((job) => job.values);
    return Object.freeze(this.#route.dependants > 1 || this.#ctx.env.onResult ? plainCopy(values) : values);
  }

  async #complete(input: InputFile, file: SourceFileContext, outcome: JobOutcome): Promise<void> {
    const ctx = this.#ctx;
    ctx.jobsDone++;
    if (!outcome || ctx.env.signal.aborted) return;
    if ("thrown" in outcome) {
      const problem = await problemFrom(outcome.thrown, ctx.env.locate);
      const path =
        problem.line && problem.file === file.path
          ? input.backend.localPath?.(input.file, ctx.sourceContext)
          : undefined;
      const location = path ? { path, line: problem.line ?? 1, column: 1 } : problem.location;
      void ctx.delivery.announce(() => this.#fail({ file: file.path, ...problem, location }));
      return ctx.pacer.pause();
    }

    if (outcome.cached) this.#cached++;
    this.#kept?.push(outcome);
    const onFailure = (problem: RunProblem): void => this.#fail({ ...problem, file: file.path });
    const results = Array.from(outcome.values, (value) => new Result(value));
    for (const result of results) {
      ctx.delivery.deliver(result, this.#route, this.#version, file, onFailure);
      const pause = ctx.delivery.backlog() ?? ctx.pacer.pause();
      if (pause) await pause;
      if (ctx.env.signal.aborted) return;
    }
    return ctx.pacer.pause();
  }

  #fail(problem: RunProblem, status: RouteStatus = "failed"): void {
    this.#status = status;
    this.#ctx.errors.add({ ...problem, routeId: this.#route.id, version: this.#version });
  }

  #finish(files: number): void {
    const { env, pipeline, publication, summary } = this.#ctx;
    const { id: routeId, isFallback } = this.#route;
    const version = this.#version;
    try {
      if (env.signal.aborted) return;
      const failed = this.#failedDependency();
      if (failed)
        this.#fail(
          { message: `Route "${routeId}" did not run, because its dependency "${failed.#route.id}" failed.` },
          "skipped",
        );
      if (this.#status === "completed") publication.routeCompleted(version, routeId);
      summary.cached += this.#cached;
      if (isFallback && files === 0) return;
      const startedAt = failed ? performance.now() : this.#start();
      const durationMs = performance.now() - startedAt;
      env.emit({
        type: "route-finished",
        pipeline,
        version,
        routeId,
        status: this.#status,
        files,
        cached: this.#cached,
        durationMs,
      });
    } finally {
      this.#markFinished?.();
    }
  }
}
