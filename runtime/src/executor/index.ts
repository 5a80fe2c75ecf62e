export type { PipelineLogger, PipelineLogLevel } from "../pipeline/contexts.js";
export type {
  OutputFile,
  OutputManifestEntry,
  PipelineResult,
  PipelineResult as PipelineExecutionResult,
  PipelineSummary,
  RunProblem,
  RunStatus,
} from "../protocol/results.js";
export type { PipelineCacheStore, PipelineCacheStore as CacheStore } from "./cache/store.js";
export { createMemoryCacheStore } from "./cache/store.js";
export type {
  ExecutionStatus,
  PipelineExecutor,
  PipelineExecutorOptions,
  PipelineExecutorRunOptions,
  PipelineLogEntry,
  PipelineLogSource,
} from "./create-executor.js";
export { createPipelineExecutor, EXECUTION_STATUSES } from "./create-executor.js";
