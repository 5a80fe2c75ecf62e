import type { RouteStatus } from "../../protocol/events.js";
import type { RunProblem } from "../../protocol/results.js";
import { suggestInstead } from "../../text/nearest.js";
import type { JobResults, RouteCache } from "../cache/route-cache.js";
import { type Complaint, createLogger, type RunEnvironment, withComplaintsTo } from "../environment.js";
import type { Route } from "../plan/routes.js";
import { problemFrom, RunError } from "../problems.js";
import type { PipelineContext } from "./pipeline-context.js";
import type { FieldSearch } from "./field-search.js";
import { FileReader } from "./file-reader.js";
import { fileForJob, type InputFile } from "./input-files.js";
import type { ListedVersion } from "./list-versions.js";
import { type LoanQueue, RouteData, runWithLoan } from "./route-data.js";
import { runStages, type StageInput } from "./run-stages.js";
import type { VersionFiles } from "./version-files.js";

/** How a job ended. Its warnings wait with it, so that they are reported in a fixed order. */
export type JobOutcome = { warnings: string[] } & ({ results: JobResults } | { problem: RunProblem });

/** What the jobs of one route and version draw on. */
interface JobSupplies {
  listed: ListedVersion;
  files: VersionFiles;
  dependencies: readonly RouteJobs[];
  cache: RouteCache | undefined;
  search: FieldSearch;
  loans: LoanQueue;
}

/** One route's work on one version: a job for each of its files. */
export class RouteJobs {
  readonly route: Route;
  readonly version: string;
  readonly inputs: readonly InputFile[];
  readonly #ctx: PipelineContext;
  readonly #listed: ListedVersion;
  readonly #files: VersionFiles;
  readonly #dependencies: readonly RouteJobs[];
  readonly #cache: RouteCache | undefined;
  readonly #search: FieldSearch;
  readonly #loans: LoanQueue;
  /** Filled only when another route depends on this one. */
  readonly #kept: RouteData;
  #status: RouteStatus = "completed";
  #cachedJobs = 0;
  #startedAt: number | undefined;
  #markFinished: (() => void) | undefined;
  readonly #finished = new Promise<void>((resolve) => (this.#markFinished = resolve));

  constructor(ctx: PipelineContext, route: Route, { listed, files, dependencies, cache, search, loans }: JobSupplies) {
    this.route = route;
    this.version = listed.version;
    this.inputs = listed.filesOf.get(route) ?? [];
    this.#ctx = ctx;
    this.#listed = listed;
    this.#files = files;
    this.#dependencies = dependencies;
    this.#cache = cache;
    this.#search = search;
    this.#loans = loans;
    this.#kept = new RouteData(route.id, () => this.#runAgain());
  }

  get hasSucceeded(): boolean {
    return this.#status === "completed";
  }

  /** Runs one job, once the route's dependencies have finished. Gives `undefined` for a job that did not start. */
  async run(input: InputFile): Promise<JobOutcome | undefined> {
    const { env } = this.#ctx;
    for (const dependency of this.#dependencies) await dependency.#finished;
    if (env.signal.aborted || this.#failedDependency()) return undefined;
    this.#start();
    const warnings: string[] = [];
    const reader = new FileReader(input, this.#listed.sourceContext);
    const job = (): Promise<JobResults> => this.#resultsOf(input, reader, warnings, env.emit);
    try {
      return { warnings, results: await this.#loans.run(this.#dataOfDependencies(), job) };
    } catch (thrown) {
      return { warnings, problem: inDataFile(await problemFrom(thrown, env.locate), input, this.#listed) };
    } finally {
      reader.close();
    }
  }

  /** Takes each job's outcome, in the order of the files. Gives its results, unless it failed. */
  accept({ file }: InputFile, outcome: JobOutcome): unknown[] | undefined {
    for (const message of outcome.warnings) {
      this.#ctx.warnings.add({ message, routeId: this.route.id, version: this.version, file: file.path || undefined });
    }
    if ("problem" in outcome) {
      this.fail(outcome.problem);
      return undefined;
    }
    if (outcome.results.cached) this.#cachedJobs++;
    if (this.route.dependants > 0) this.#kept.jobs.push(outcome.results);
    return outcome.results.values;
  }

  fail(problem: RunProblem): void {
    this.#status = "failed";
    this.#ctx.errors.add({ ...problem, routeId: this.route.id, version: this.version });
  }

  failIfDependencyFailed(): void {
    const failed = this.#failedDependency();
    if (!failed) return;
    this.fail({ message: `Route "${this.route.id}" did not run, because its dependency "${failed.route.id}" failed.` });
    this.#status = "skipped";
  }

  /** Reports the route's end, and lets its dependants start. */
  finish(): void {
    const { env, pipeline, summary } = this.#ctx;
    const files = this.inputs.length;
    summary.cached += this.#cachedJobs;
    if (files > 0 || !this.route.isFallback) {
      const startedAt = this.#status === "skipped" ? performance.now() : this.#start();
      env.emit({
        type: "route-finished",
        pipeline,
        version: this.version,
        routeId: this.route.id,
        status: this.#status,
        files,
        cached: this.#cachedJobs,
        durationMs: performance.now() - startedAt,
      });
    }
    this.#markFinished?.();
  }

  #failedDependency(): RouteJobs | undefined {
    return this.#dependencies.find((dependency) => !dependency.hasSucceeded);
  }

  /** Gives the time of the first call. */
  #start(): number {
    if (this.#startedAt === undefined) {
      const { env, pipeline } = this.#ctx;
      this.#startedAt = performance.now();
      env.emit({ type: "route-started", pipeline, version: this.version, routeId: this.route.id });
    }
    return this.#startedAt;
  }

  #dataOfDependencies(): RouteData[] {
    return this.#dependencies.map((dependency) => dependency.#kept);
  }

  /** Gives the same results in new objects. The first time has had its outputs, logs and warnings. */
  async #runAgain(): Promise<JobResults[]> {
    const jobs: JobResults[] = [];
    for (const input of this.inputs) {
      const reader = new FileReader(input, this.#listed.sourceContext);
      const job = (): Promise<JobResults> => this.#resultsOf(input, reader, [], () => undefined);
      jobs.push(await runWithLoan(this.#dataOfDependencies(), job).finally(() => reader.close()));
    }
    return jobs;
  }

  async #resultsOf(
    input: InputFile,
    reader: FileReader,
    warnings: string[],
    emit: RunEnvironment["emit"],
  ): Promise<JobResults> {
    const { env, pipeline, step } = this.#ctx;
    const { route, version } = this;
    const file = fileForJob(input);
    const scope = {
      pipeline,
      pipelineId: step.definition.id,
      routeId: route.id,
      version,
      file: file.path || undefined,
    };
    const complaints: Complaint[] = [];
    const logger = withComplaintsTo(createLogger(emit, scope), (complaint) => {
      complaints.push(complaint);
      this.#ctx.logged.complaints++;
    });
    const warn = (message: string): void => void warnings.push(message);
    const getRouteData = this.#routeDataOfOneJob();
    const reads = this.#files.forJob();
    const isOnlyInOtherFiles = (pattern: string | RegExp): Promise<boolean> =>
      this.#search.isOnlyInOtherFiles(route, input, pattern);

    const run = (): Promise<unknown[]> =>
      runStages(route.definition, { version, file, logger, reader, getRouteData, reads, warn, isOnlyInOtherFiles });
    const compute = async (): Promise<unknown[]> => checked(route, await (env.inScope?.(scope, run) ?? run()));
    if (!this.#cache) return { values: await compute(), cached: false };
    const dependencies = new Map(this.#dependencies.map((dependency) => [dependency.route.id, dependency.#kept.jobs]));
    return this.#cache.run({
      identity: file,
      reader,
      chosenInputs: reads.chosenInputs,
      dependencies,
      logger: createLogger(emit, scope),
      warnings,
      complaints,
      repeat: ({ level, message }) => logger[level](message),
      compute,
    });
  }

  /** Each job gets its own copy, so that one that sorts it in place changes nothing that another sees. */
  #routeDataOfOneJob(): StageInput["getRouteData"] {
    const copies = new Map<string, readonly unknown[]>();
    return (route) => {
      const routeId = typeof route === "string" ? route : route.id;
      const copy = copies.get(routeId) ?? this.#dataOfDependency(routeId).copy();
      copies.set(routeId, copy);
      return copy;
    };
  }

  #dataOfDependency(routeId: string): RouteData {
    const dependency = this.#dependencies.find(({ route }) => route.id === routeId);
    if (dependency) return dependency.#kept;
    const advice = suggestInstead(routeId, this.route.dependencies);
    throw new Error(
      `Route "${this.route.id}" reads "${routeId}" without "route:${routeId}" in its "depends".${advice}`,
    );
  }
}

/** A resolver that forgets its `return`, or yields its results, has produced nothing that an output could hold. */
function checked(route: Route, results: unknown[]): unknown[] {
  for (const result of results) {
    if (result === undefined) {
      throw new RunError(`Route "${route.id}" gave undefined. Does it lack a "return"? For no results, return [].`);
    }
    if (isUnread(result)) {
      throw new RunError(`Route "${route.id}" gave a generator or a stream, which nothing reads. Return an array.`);
    }
  }
  return results;
}

function isUnread(result: unknown): boolean {
  if (typeof result !== "object" || result === null) return false;
  return Symbol.asyncIterator in result || (Symbol.iterator in result && "next" in result);
}

/** Points a fault in the data at its line on disk. */
function inDataFile(problem: RunProblem, own: InputFile, { inputs }: ListedVersion): RunProblem {
  const { line, file = own.file.path || undefined } = problem;
  const path = line === undefined ? undefined : inputs.find((input) => input.file.path === file)?.localPath;
  return { ...problem, file, location: path && line ? { path, line, column: 1 } : problem.location };
}
