import type { SourceFileContext } from "../../pipeline/data.js";
import type { StageRecipes } from "./recipes.js";

export interface ThreadJob {
  stages: StageRecipes;
  version: string;
  file: SourceFileContext;
  chunks: (string | Uint8Array)[];
}

/** A job's results as JSON, end to end in one buffer. */
export interface ThreadResults {
  json: ArrayBuffer;
  results: { start: number; size: number; property?: string }[];
}

export interface ThreadFunctions {
  ready: () => void;
  /** `undefined` when the job failed. */
  run: (job: ThreadJob) => Promise<ThreadResults | undefined>;
}
