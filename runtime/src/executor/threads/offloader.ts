import type { FileReader } from "../file-reader.js";
import type { PlanStep } from "../plan.js";
import type { Result } from "../result.js";
import type { Route } from "../routes.js";
import type { ThreadPool } from "./pool.js";
import type { ThreadJob } from "./protocol.js";
import type { StageRecipes } from "./recipes.js";
import { recipesOf } from "./recipes.js";

/** A thread takes some 50 ms to start and as long again to warm up. In bytes of input, this is several times that. */
const WORTHWHILE_BYTES = 24 * 2 ** 20;

/** Below this, handing a job over costs more than doing it. */
const MIN_JOB_BYTES = 8 * 2 ** 10;

/** A larger file stays a stream, on the main thread: its JSON would be held three times on the way back. */
const MAX_JOB_BYTES = 4 * 2 ** 20;

/** Decides which of one pipeline's jobs go to other threads. */
export class Offloader {
  readonly #pool: ThreadPool;
  readonly #step: PlanStep;
  readonly #recipes = new Map<Route, StageRecipes>();
  readonly #firstVersion: string | undefined;
  #firstVersionBytes = 0;

  constructor(pool: ThreadPool, step: PlanStep) {
    this.#pool = pool;
    this.#step = step;
    this.#firstVersion = step.versions[0];
    for (const route of step.routes) {
      // Only JSON comes back from a thread, so this is for results that are wanted as nothing else.
      const isForJson =
        route.dependants === 0 &&
        !route.definition.cache &&
        route.outputs.some(({ sinkFolder }) => sinkFolder !== undefined);
      const recipes = isForJson ? recipesOf(route.definition) : undefined;
      if (recipes) this.#recipes.set(route, recipes);
    }
  }

  takes(route: Route): boolean {
    return this.#recipes.has(route);
  }

  /** `undefined` when the job is the main thread's to do; a failed one is too, to get the error with its stack. */
  async run(route: Route, job: Pick<ThreadJob, "version" | "file">, reader: FileReader): Promise<Result[] | undefined> {
    const stages = this.#recipes.get(route);
    const chunks = stages && (await reader.prefetch(MAX_JOB_BYTES));
    if (!stages || !chunks) return undefined;
    const bytes = chunks.reduce((size, chunk) => size + chunk.length, 0);
    if (bytes < MIN_JOB_BYTES) return undefined;

    if (job.version === this.#firstVersion) this.#firstVersionBytes += bytes;
    if (this.#firstVersionBytes * this.#step.versions.length > WORTHWHILE_BYTES)
      this.#pool.start(this.#step.definition.concurrency);
    return this.#pool.offer({ ...job, stages, chunks });
  }
}
