import { setTimeout } from "node:timers/promises";
import { launchRun } from "../launcher/index.js";
import { runtimeFile } from "../loader/runtime-files.js";
import type { RunRequest } from "../protocol/rpc.js";
import { ChangeWatcher } from "./change-watcher.js";
import { Reporter } from "./reporter.js";
import { printError } from "./streams.js";

/** Editors and `git` change several files at once. */
const SETTLE_MS = 100;

/** Runs, and runs again after each change, until Ctrl-C. Each run has a new process, and so newly loaded code. */
export async function watch(request: RunRequest): Promise<"cancelled"> {
  const interrupted = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interrupted.abort());
  const watcher = new ChangeWatcher(request.root);

  while (!interrupted.signal.aborted) {
    const reporter = new Reporter(request.root, true);
    await launchRun(request, {
      hostPath: runtimeFile("host"),
      signal: AbortSignal.any([watcher.beginRun(), interrupted.signal]),
      onEvents(events) {
        for (const event of events) {
          reporter.onEvent(event);
          watcher.observe(event);
        }
      },
    });
    await reporter.finish();
    await watcher.ready();
    if (!interrupted.signal.aborted) printError("Watching for changes. Ctrl-C stops.\n");
    await watcher.changed(interrupted.signal);
    await setTimeout(SETTLE_MS);
  }
  await watcher.close();
  return "cancelled";
}
