import type { DiskData } from "../../data/disk-data.js";
import type { Problem } from "../../project/problem.js";
import { KnownFiles } from "../known-files.js";
import type { Pipeline } from "../model/model.js";
import type { PipelineIndex } from "../pipeline-index.js";
import { WriteIndex } from "../writes.js";
import { collisionsWithin, collisionsWithOthers } from "./collisions.js";
import { unmatchedFilters } from "./filters.js";
import { checkSources } from "./sources.js";

/** The rules that need a pipeline's files. It remembers what it has found, so it is for one state of the disk. */
export class DataRules {
  readonly revision: number;
  readonly #index: PipelineIndex;
  readonly #files: KnownFiles;
  readonly #writes: WriteIndex;
  readonly #ownProblems = new WeakMap<Pipeline, Problem[]>();

  constructor(index: PipelineIndex, data: DiskData) {
    this.revision = data.revision;
    this.#index = index;
    this.#files = new KnownFiles(data);
    this.#writes = new WriteIndex(this.#files);
  }

  problems(pipelines: Pipeline[]): Problem[] {
    this.#writes.catchUp(this.#index);
    return pipelines.flatMap((pipeline) => [
      ...this.#checkAlone(pipeline),
      ...checkSources(this.#files, pipeline),
      ...unmatchedFilters(this.#index, this.#files, pipeline),
      ...collisionsWithOthers(this.#writes, pipeline),
    ]);
  }

  #checkAlone(pipeline: Pipeline): Problem[] {
    if (!this.#ownProblems.has(pipeline)) this.#ownProblems.set(pipeline, collisionsWithin(this.#files, pipeline));
    return this.#ownProblems.get(pipeline)!;
  }
}
