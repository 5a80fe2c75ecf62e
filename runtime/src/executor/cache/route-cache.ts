import { createHash, hash, randomUUID } from "node:crypto";
import type { PipelineLogger } from "../../pipeline/contexts.js";
import type { SourceFileContext } from "../../pipeline/data.js";
import { getFilterDescription, readsRows } from "../../pipeline/filter.js";
import type { FileReader } from "../run/file-reader.js";
import type { PlanStep } from "../plan/plan.js";
import { messageOf } from "../problems.js";
import type { Route } from "../plan/routes.js";
import { decodeEntry, digestOfEntry, encodeEntry, ENTRY_FORMAT } from "./entry.js";
import type { PipelineCacheStore } from "./store.js";

export interface JobResults {
  values: unknown[];
  cached: boolean;
  /** Equal for equal values. Set when the cache had to work it out anyway. */
  digest?: string;
}

export interface CacheableJob {
  file: SourceFileContext;
  logger: PipelineLogger;
  reader: FileReader;
  /** By route id. */
  dependencies: ReadonlyMap<string, readonly JobResults[]>;
  compute: () => Promise<unknown[]>;
}

/** Answers one route's jobs from a store, keyed by all that their results can depend on. */
export class RouteCache {
  readonly #store: PipelineCacheStore;
  readonly #routeKey: string;
  readonly #dependencyDigests = new WeakMap<readonly JobResults[], string | undefined>();

  constructor(store: PipelineCacheStore, step: PlanStep, route: Route) {
    this.#store = store;
    const code = step.codeIdentity ? [step.codeIdentity(), step.file, step.exportName] : identifyStages(route);
    const filter = getFilterDescription(route.definition.filter);
    this.#routeKey = hash("sha256", JSON.stringify([ENTRY_FORMAT, code, step.definition.id, route.id, filter]), "hex");
  }

  async run({ file, logger, reader, dependencies, compute }: CacheableJob): Promise<JobResults> {
    const upstream = [...dependencies].map(([id, jobs]) => [id, this.#digestOfDependency(jobs)]);
    if (upstream.some(([, digest]) => digest === undefined)) return { values: await compute(), cached: false };

    const content = await digestOfContent(reader);
    const key = hash("sha256", JSON.stringify([this.#routeKey, file, content, upstream]), "hex");
    const stored = await this.#store.get(key);
    const hit = stored && decodeEntry(stored);
    if (hit) return { values: hit, cached: true, digest: digestOfEntry(stored) };

    const values = await compute();
    const entry = encodeEntry(values);
    if (!entry) logger.debug("Not cached: the results hold a function or a class instance.");
    // A streamed file is read anew each time, and may have changed since it was hashed.
    if (entry && (await digestOfContent(reader)) === content) {
      await this.#store
        .set(key, entry)
        .catch((error: unknown) => logger.warn(`The results could not be cached: ${messageOf(error)}`));
    }
    return { values, cached: false, digest: entry && digestOfEntry(entry) };
  }

  #digestOfDependency(jobs: readonly JobResults[]): string | undefined {
    if (!this.#dependencyDigests.has(jobs)) {
      const digests = jobs.map((job) => {
        const entry = job.digest === undefined ? encodeEntry(job.values) : undefined;
        return entry ? digestOfEntry(entry) : job.digest;
      });
      this.#dependencyDigests.set(
        jobs,
        digests.includes(undefined) ? undefined : hash("sha256", digests.join(), "hex"),
      );
    }
    return this.#dependencyDigests.get(jobs);
  }
}

async function digestOfContent(reader: FileReader): Promise<string> {
  const digest = createHash("sha256");
  for await (const chunk of reader.chunks()) digest.update(chunk);
  return digest.digest("hex");
}

const identities = new WeakMap<object, string>();

/** A library call has no source files to hash, and equal text may close over different values: only the same function is the same code. */
function identifyStages({ definition: { filter, parser, transforms = [], resolver } }: Route): string[] {
  return [...(readsRows(filter) ? [filter] : []), parser, ...transforms.map(({ fn }) => fn), resolver].map((stage) => {
    const identity = identities.get(stage) ?? randomUUID();
    identities.set(stage, identity);
    return identity;
  });
}
