/** What this server adds to LSP. Plain data and names only: the VS Code client imports this file. */

import type { RunListing } from "../../../runtime/src/protocol/events.js";

export interface InitializationOptions {
  /** Whether workspace code may run, as it must for the command that runs a pipeline. */
  trusted?: boolean;
  /** The client implements the commands in `ClientCommand`. */
  clientCommands?: boolean;
  /** The version, by URI, of each unmodified document whose file is gone. It would pass for a new file otherwise. */
  deletedTabs?: Record<string, number>;
  /** The Node binary for that command; by default the server's own. */
  nodePath?: string;
}

export interface OutlineLocation {
  uri: string;
  range: { start: { line: number; character: number }; end: { line: number; character: number } };
}

/** Names a pipeline. `file` is the absolute path of its pipeline file; `id` is absent when only a run can tell it. */
export interface PipelineRef {
  file: string;
  id?: string;
  exportName?: string;
}

/** Names a route or table. */
export interface RouteRef {
  pipeline: PipelineRef;
  routeId: string;
}

export interface OutputOutline {
  id?: string;
  location: OutlineLocation;
  format?: "json" | "text" | "module";
  sink?: "memory" | "filesystem";
}

export interface RouteOutline {
  id?: string;
  location: OutlineLocation;
  /** Route ids, without `route:`. */
  depends: string[];
  isTable?: boolean;
  filter?: string;
  outputs: OutputOutline[];
}

export interface SourceOutline {
  label: string;
  location: OutlineLocation;
  /** For a `pipelineOutputSource`; `publisher` is absent when the reference resolves to nothing. */
  consumes?: { pipelineId: string; outputId?: string; publisher?: PipelineRef };
}

export interface PipelineOutline extends PipelineRef {
  name?: string;
  location: OutlineLocation;
  /** Absolute paths, like `file`. */
  project: string;
  workspaceFolder: string;
  /** Absent when only a run can tell them. */
  versions?: string[];
  sources: SourceOutline[];
  routes: RouteOutline[];
}

/** Request without parameters; answers `PipelineOutline[]`, the exported pipelines of the workspace. */
export const OUTLINE_REQUEST = "ucdPipelines/outline";

/** Notification to the client, without parameters: the outline may have changed. */
export const OUTLINE_CHANGED = "ucdPipelines/outlineChanged";

export interface LastRunOutput {
  routeId: string;
  outputId: string;
  /** All of its files, of which `samples` are the first few. */
  count: number;
  samples: { version: string; locator: string; size: number; firstLines: string }[];
}

export interface LastRun {
  pipeline: PipelineRef;
  /** "warned": completed, with warnings. */
  status: "running" | "completed" | "warned" | "failed" | "cancelled";
  durationMs: number;
  outputs: LastRunOutput[];
  /** What its sources listed, for those that the server cannot list. */
  listings?: RunListing[];
  /** Its code or data has changed since. */
  stale: boolean;
}

/** Notification to the server, with `{ runs: LastRun[] }`: the whole state, which replaces the last snapshot. */
export const LAST_RUNS_CHANGED = "ucdPipelines/lastRunsChanged";

/** The commands behind CodeLenses. */
export const ClientCommand = {
  /** Takes a `PipelineRef`, as do `debug`, `showGraph` and `showLastRun`. */
  run: "ucdPipelines.run",
  debug: "ucdPipelines.debug",
  showGraph: "ucdPipelines.showGraph",
  showLastRun: "ucdPipelines.showLastRun",
  /** Takes a `RouteRef` for each pipeline that uses the route. */
  previewRoute: "ucdPipelines.previewRoute",
  /** Takes a `PipelineRef`, a route id and an output id. */
  openLastOutput: "ucdPipelines.openLastOutput",
  /** Takes an `OutlineLocation` and an array of them. */
  showReferences: "ucdPipelines.showReferences",
} as const;
