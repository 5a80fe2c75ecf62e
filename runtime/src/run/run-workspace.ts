import { createDiskCacheStore } from "../executor/cache/disk-store.js";
import type { RunEnvironment } from "../executor/environment.js";
import { executePlan } from "../executor/run/execute-plan.js";
import { planRun } from "../executor/plan/plan.js";
import { problemFrom, statusAfterAbort, StrayError } from "../executor/problems.js";
import { locateStack, Workspace } from "../loader/workspace.js";
import type { RunStatus } from "../protocol/results.js";
import type { RunRequest } from "../protocol/rpc.js";
import type { Supervisor } from "../watchdog/supervisor.js";
import { captureConsole } from "./capture-console.js";
import { selectTargets } from "./select-targets.js";

export type RunListener = Pick<RunEnvironment, "emit" | "drain" | "backlog" | "onResult" | "onFile">;

/** Loads and runs pipelines in this process, which it takes over. The command line and the editor's run process both call it. */
export async function runWorkspace(
  request: RunRequest,
  supervisor: Supervisor,
  listener: RunListener,
): Promise<RunStatus> {
  const { signal, superviseLoad } = supervisor;
  const { emit } = listener;
  const inScope = captureConsole(emit);
  let workspace: Workspace | undefined;
  const watchEverything = (): void =>
    emit({ type: "watch", paths: [...new Set(workspace?.build.files.flatMap(({ inputs }) => inputs))] });
  try {
    workspace = await Workspace.open(request.root, {
      signal,
      superviseLoad,
      onFailure: (failure) => emit({ type: "load-failed", failure }),
    });
    const targets = await selectTargets(workspace, request.targets);
    signal.throwIfAborted();
    const plan = planRun(workspace.pipelines, targets, request.versions);

    const planned = new Set(plan.map((step) => step.definition));
    const code = new Set(
      workspace.pipelines.flatMap(({ definition, inputs }) => (planned.has(definition) ? inputs : [])),
    );
    const missedFiles = request.targets.length === 0 && workspace.failures.length > 0;
    // What will mend a broken reference or file is unknown, so then every file counts.
    if (missedFiles || plan.some((step) => step.refusals.length > 0)) watchEverything();
    else emit({ type: "watch", paths: [...code] });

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
      inScope: workspace.build.consoleUsers.some((file) => code.has(file)) ? inScope : undefined,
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
