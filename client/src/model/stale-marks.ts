import { distinct } from "./collections.js";
import type { History } from "./history.js";
import { allInputs, changedInputs, isInput } from "./inputs.js";
import { latestResults } from "./last-run.js";
import type { PipelineRun } from "./pipeline-run.js";
import { supersededRuns } from "./retention.js";
import type { Run } from "./run.js";

/** The finished runs that the views show. One that never started has no results, but still lists its pipelines. */
function runsOnShow(history: History): Run[] {
  const finished = history.runs.filter(({ active }) => !active);
  const superseded = new Set(supersededRuns(finished));
  const latest = latestResults(history).map(({ run }) => run);
  return distinct([...finished.filter((run) => !superseded.has(run)), ...latest.filter(({ active }) => !active)]);
}

/** Works out which pipelines' results no longer follow from their code and data. */
export class StaleMarks {
  private readonly changedOnDisk = new WeakSet<PipelineRun>();
  private examined = new WeakSet<Run>();

  constructor(private readonly history: History) {}

  /** Makes the next update look at every input, not only at the files that were reported. */
  examineAgain(): void {
    this.examined = new WeakSet();
  }

  /** `reported` are the files that changed on disk since the last update. Tells whether a mark came or went. */
  async update(reported: ReadonlySet<string>, unsaved: readonly string[]): Promise<boolean> {
    let changed = false;
    for (const run of runsOnShow(this.history)) {
      await this.examine(run, reported);
      // Publishers come first in a plan.
      for (const pipeline of run.pipelines) {
        const stale =
          this.changedOnDisk.has(pipeline) ||
          unsaved.some((file) => isInput(pipeline, file)) ||
          pipeline.plan.publishers.some((index) => run.pipelines[index]?.stale);
        changed ||= stale !== pipeline.stale;
        pipeline.stale = stale;
      }
    }
    return changed;
  }

  private async examine(run: Run, reported: ReadonlySet<string>): Promise<void> {
    const unchanged = new Set(run.pipelines.filter((pipeline) => !this.changedOnDisk.has(pipeline)));
    if (unchanged.size === 0) return;
    const files = this.examined.has(run) ? reported : allInputs(run);
    this.examined.add(run);
    for await (const file of changedInputs(run, files)) {
      for (const pipeline of unchanged) {
        if (isInput(pipeline, file) && unchanged.delete(pipeline)) this.changedOnDisk.add(pipeline);
      }
      if (unchanged.size === 0) return;
    }
  }
}
