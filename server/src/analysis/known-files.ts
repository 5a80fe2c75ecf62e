import { leavesOf } from "../../../runtime/src/pipeline/filter.js";
import { mergeListings, routeFiles, select } from "../../../runtime/src/rules/routing.js";
import type { DiskData } from "../data/disk-data.js";
import { listDirectory, listMemory, unlisted, type KnownFile, type Listing } from "./listings.js";
import type { Filter, Pipeline, Route, Source } from "./model/model.js";
import { withinTimeLimit } from "./time-limit.js";

/** Below this many judgements, filters without a pattern are quicker than setting a time limit. */
const QUICK_JUDGEMENTS = 20_000;

/** Where one version's files go. */
export interface VersionRouting {
  version: string;
  filesOf: ReadonlyMap<Route, KnownFile[]>;
  /** Whether no route can get other files. */
  complete: boolean;
  /** How each source was listed. */
  listings: Omit<Listing, "files">[];
}

/** Lists a source that has no exact listing, from whatever else is known of it. */
export type ListOtherwise = (pipeline: Pipeline, exact: Listing) => Listing;

/** For diagnostics, nothing but an exact listing counts. */
export const onlyExact: ListOtherwise = (_, listing) =>
  listing.source.directory?.isAssumed ? unlisted(listing.source, listing.version) : listing;

/** The files of pipelines, routed as a run routes them. It remembers its answers, so it is for one state of the disk. */
export class KnownFiles {
  readonly data: DiskData;
  readonly #listOtherwise: ListOtherwise;
  readonly #routings = new WeakMap<Pipeline, VersionRouting[]>();

  constructor(data: DiskData, listOtherwise = onlyExact) {
    this.data = data;
    this.#listOtherwise = listOtherwise;
  }

  /** One for each version. There is none when only a run can tell the versions. */
  routings(pipeline: Pipeline): VersionRouting[] {
    if (!this.#routings.has(pipeline)) {
      this.#routings.set(
        pipeline,
        versionsOf(pipeline).map((version) => this.#route(pipeline, version)),
      );
    }
    return this.#routings.get(pipeline)!;
  }

  /** Each source's files, before any filter. */
  listings(pipeline: Pipeline, version: string): Listing[] {
    return pipeline.sources.map((source) => {
      const listing = this.#list(pipeline, source, version);
      return listing.basis === "exact" ? listing : this.#listOtherwise(pipeline, listing);
    });
  }

  /** The files that are offered to the pipeline's routes and tables. */
  included(pipeline: Pipeline, version: string): KnownFile[] {
    const listings = this.listings(pipeline, version);
    return withinTimeLimit(() => select(merge(pipeline, listings), pipeline.include?.real)) ?? [];
  }

  #list(pipeline: Pipeline, source: Source, version: string): Listing {
    if (source.files) return listMemory(source, version);
    return source.directory ? listDirectory(this.data, pipeline, source, version) : unlisted(source, version);
  }

  #route(pipeline: Pipeline, version: string): VersionRouting {
    const listings = this.listings(pipeline, version);
    const rules = {
      include: pipeline.include?.real,
      routes: pipeline.routes,
      filterOf: ({ filter }: Route) => filter.real,
    };
    const route = (): Map<Route, KnownFile[]> => routeFiles(rules, merge(pipeline, listings)).filesOf;

    const filters = filtersOf(pipeline);
    const judgements = filters.length * listings.reduce((sum, { files }) => sum + files.length, 0);
    const maybeSlow = judgements > QUICK_JUDGEMENTS || (judgements > 0 && filters.some(hasPattern));
    const needsUnknownId = filters.some(readsSourceId) && pipeline.sources.some(({ id }) => id === undefined);
    let filesOf: Map<Route, KnownFile[]> | undefined;
    if (!needsUnknownId) filesOf = maybeSlow ? withinTimeLimit(route) : route();
    return {
      version,
      filesOf: filesOf ?? new Map(),
      complete: filesOf !== undefined && listings.every(({ complete }) => complete),
      // A thousand pipelines would each keep a copy of their folder's listing.
      listings: listings.map(({ source, basis, complete, folder }) => ({ source, version, basis, complete, folder })),
    };
  }
}

export function versionsOf({ versions = [] }: Pipeline): string[] {
  return [...new Set(versions.map(({ text }) => text))];
}

/** Those of its sources, its `include`, and those of its routes. */
export function filtersOf({ sources, include, routes }: Pipeline): Filter[] {
  const ofSources = sources.flatMap(({ includes, excludes }) => [includes, excludes]);
  return [...ofSources, include, ...routes.map(({ filter }) => filter)].filter((filter) => filter !== undefined);
}

function merge({ sourcesExact }: Pipeline, listings: Listing[]): KnownFile[] {
  return mergeListings(
    listings.map(({ source, files }) => ({
      files: sourcesExact ? files : files.map((file) => ({ ...file, uncertain: true })),
      includes: source.includes?.real,
      excludes: source.excludes?.real,
    })),
  );
}

function hasPattern({ real }: Filter): boolean {
  return leavesOf(real).some(
    (leaf) => leaf.kind === "byGlob" || (leaf.kind === "byPath" && leaf.argument instanceof RegExp),
  );
}

function readsSourceId({ real }: Filter): boolean {
  return leavesOf(real).some(({ kind }) => kind === "bySource");
}
