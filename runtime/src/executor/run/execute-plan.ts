import type { PipelineOutcome, RunProblem, RunStatus } from "../../protocol/results.js";
import type { RunEnvironment } from "../environment.js";
import { emptySummary, runPipeline } from "./pipeline-run.js";
import type { PlanStep } from "../plan/plan.js";
import { describeStep } from "../plan/plan.js";
import { statusAfterAbort } from "../problems.js";
import { Publication } from "../deliver/publications.js";
import { FilesystemWriter } from "../deliver/sinks/filesystem.js";

/** Runs the steps in order. Every step gets a "pipeline-finished" event, whatever happens. */
export async function executePlan(plan: readonly PlanStep[], env: RunEnvironment): Promise<RunStatus> {
  const { signal } = env;
  let onAbort = (): void => undefined;
  const aborted = new Promise<void>((resolve) => signal.addEventListener("abort", (onAbort = () => resolve())));
  try {
    env.emit({ type: "planned", pipelines: plan.map((step) => describeStep(step, plan)) });
    if (!signal.aborted) await Promise.race([env.drain?.(), aborted]);

    const publications = new Map(plan.map((step) => [step, new Publication(step)]));
    for (const step of plan) {
      for (const [input, publisher] of step.publishers) publications.get(publisher)?.addConsumer(step, input.outputId);
    }
    const shared = { env, files: new FilesystemWriter(), publications, aborted };
    const refused = plan.find((step) => step.refusals.length > 0);
    let failed = false;

    for (const [pipeline, step] of plan.entries()) {
      let outcome: PipelineOutcome;
      if (refused) {
        const reason = { message: `Not run, because of an error in pipeline "${refused.definition.id}".` };
        outcome = notRun(step, "failed", step.refusals.length > 0 ? step.refusals : [reason]);
      } else if (signal.aborted) {
        outcome = notRun(step, "cancelled", []);
      } else {
        env.enterProject?.(step.project);
        env.emit({ type: "pipeline-started", pipeline });
        outcome = await runPipeline(step, pipeline, shared);
      }
      for (const publisher of step.publishers.values()) publications.get(publisher)?.removeConsumer(step);
      failed ||= outcome.status === "failed";
      env.emit({ type: "pipeline-finished", pipeline, outcome });
    }
    return signal.aborted ? statusAfterAbort(signal) : failed ? "failed" : "completed";
  } finally {
    signal.removeEventListener("abort", onAbort);
  }
}

function notRun(step: PlanStep, status: RunStatus, errors: RunProblem[]): PipelineOutcome {
  return { id: step.definition.id, status, errors, warnings: [], summary: emptySummary(step) };
}
