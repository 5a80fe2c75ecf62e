export type { LogEntry as PipelineLogEntry } from "../protocol/events.js";
export type {
  OutputManifestEntry,
  PipelineResult,
  PipelineSummary,
  RunProblem,
  RunStatus,
} from "../protocol/results.js";
export type { PipelineCacheStore } from "./cache/store.js";
export { createMemoryCacheStore } from "./cache/store.js";
export type { PipelineExecutor, PipelineExecutorOptions, PipelineExecutorRunOptions } from "./create-executor.js";
export { createPipelineExecutor } from "./create-executor.js";
