import { createDiskCacheStore } from "../executor/cache/disk-store.js";
import type { RunEnvironment } from "../executor/environment.js";
import { executePlan } from "../executor/run/execute-plan.js";
import { planRun } from "../executor/plan/plan.js";
import { problemFrom, statusAfterAbort, StrayError } from "../executor/problems.js";
import { locate } from "../loader/locate.js";
import { PipelineLoader } from "../loader/pipeline-loader.js";
import type { RunStatus } from "../protocol/results.js";
import type { RunRequest } from "../protocol/rpc.js";
import type { Supervisor } from "../watchdog/supervisor.js";
import { captureConsole } from "./capture-console.js";
import { loadForTargets, selectTargets } from "./select-targets.js";

export type RunListener = Pick<RunEnvironment, "emit" | "drain" | "backlog" | "onResult" | "onFile">;

const locateStack: RunEnvironment["locate"] = async (stack) => locate(stack);

/** Loads and runs pipelines in this process, which it takes over. The command line and the editor's run process both call it. */
export async function runWorkspace(
  request: RunRequest,
  supervisor: Supervisor,
  listener: RunListener,
): Promise<RunStatus> {
  const { signal } = supervisor;
  const { emit } = listener;
  const inScope = captureConsole(emit);
  const loader = new PipelineLoader(request.root, supervisor);
  // What will mend a broken reference or file is unknown, so then every file counts.
  const watchEverything = (): void => emit({ type: "watch", paths: loader.pathsBehind() });
  try {
    const concerned = await loadForTargets(loader, request.targets);
    for (const failure of loader.failures) {
      if (concerned.includes(failure.pipelineFile)) emit({ type: "load-failed", failure });
    }
    signal.throwIfAborted();
    const targets = selectTargets(loader, request.targets);
    const plan = planRun(loader.pipelines, targets, request.versions);

    const files = plan.flatMap(({ file }) => file ?? []);
    const missedFiles = request.targets.length === 0 && loader.failures.length > 0;
    if (missedFiles || plan.some((step) => step.refusals.length > 0)) watchEverything();
    else emit({ type: "watch", paths: loader.pathsBehind(files) });

    const projects = new Set(targets.map(({ project }) => project));
    const [onlyProject] = projects.size === 1 ? projects : [];
    const contents =
      request.contentsFile === undefined
        ? undefined
        : new (await import("../executor/deliver/sinks/contents-file.js")).ContentsFile(request.contentsFile);
    const status = await executePlan(plan, {
      ...listener,
      signal,
      contents,
      sinks: request.sinks,
      cacheStore: request.cache ? createDiskCacheStore() : undefined,
      locate: locateStack,
      inScope: files.some((file) => loader.mentionsConsole(file)) ? inScope : undefined,
      enterProject: (project) => process.chdir(onlyProject ?? project),
    });
    contents?.close();
    return status === "completed" && missedFiles ? "failed" : status;
  } catch (thrown) {
    if (signal.aborted && statusAfterAbort(signal) === "cancelled") return "cancelled";
    watchEverything();
    emit({
      type: "refused",
      problem: await problemFrom(signal.reason instanceof StrayError ? signal.reason.thrown : thrown, locateStack),
    });
    return "failed";
  }
}
