import type { PipelineIndex } from "../analysis/pipeline-index.js";
import type { FunctionPaths } from "./function-paths.js";
import type { LastRuns } from "./last-runs.js";

/** What the features that also tell of runs draw on. */
export interface FeatureContext {
  index: PipelineIndex;
  lastRuns: LastRuns;
  functionPaths: FunctionPaths;
}
