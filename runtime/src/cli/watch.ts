import { once } from "node:events";
import { realpathSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { FSWatcher } from "chokidar";
import { launchRun } from "../launcher/index.js";
import { runtimeFile } from "../loader/runtime-files.js";
import { isTemporaryFile } from "../pipeline/replace-file.js";
import type { RunEvent } from "../protocol/events.js";
import type { RunStatus } from "../protocol/results.js";
import type { RunRequest } from "../protocol/rpc.js";
import { Reporter } from "./reporter.js";
import { printError } from "./streams.js";

/** Editors and `git` change several files at once. */
const SETTLE_MS = 100;

/** Runs, and runs again after each change, until Ctrl-C. Each run has a new process, and so newly loaded code. */
export async function watch(request: RunRequest): Promise<RunStatus> {
  const interrupted = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interrupted.abort());

  const watched = new Set<string>();
  const ownOutputs = new Set<string>();
  const changed = new Set<string>();
  const changes = new EventTarget();
  const watchers: FSWatcher[] = [];
  const watchersReady: Promise<unknown>[] = [];
  let run = new AbortController();

  const onChange = (event: string, path: string): void => {
    if (event.endsWith("Dir") || isTemporaryFile(path)) return;
    changed.add(path);
    // A file in a watched folder may yet turn out to be an output; one watched by name is code, and ends the current run.
    if (watched.has(path) && !ownOutputs.has(path)) run.abort();
    changes.dispatchEvent(new Event("change"));
  };

  const observe = (event: RunEvent): void => {
    if (event.type === "outputs") {
      for (const { sink, status, locator } of event.outputs) {
        if (sink === "filesystem" && status === "written") ownOutputs.add(locator).add(realpathSync.native(locator));
      }
    }
    const paths = event.type === "watch" ? event.paths.filter((path) => !watched.has(path)) : [];
    if (paths.length === 0) return;
    for (const path of paths) watched.add(path);
    const watcher = new FSWatcher({ ignoreInitial: true, ignored: /[\\/]\.git$/ });
    watchersReady.push(once(watcher, "ready").catch(() => undefined));
    watchers.push(watcher.on("all", onChange).on("error", (error) => printError(`Watching failed: ${String(error)}\n`)).add(paths));
  };

  while (!interrupted.signal.aborted) {
    changed.clear();
    run = new AbortController();
    const reporter = new Reporter(request.root, true);
    await launchRun(request, {
      hostPath: runtimeFile("host"),
      signal: AbortSignal.any([run.signal, interrupted.signal]),
      onEvents(events) {
        for (const event of events) {
          reporter.onEvent(event);
          observe(event);
        }
      },
    });
    await reporter.finish();
    if (watched.size === 0) return interrupted.signal.aborted ? "cancelled" : "failed";
    await Promise.all(watchersReady);
    if (!interrupted.signal.aborted) printError("Watching for changes. Ctrl-C stops.\n");
    while (!interrupted.signal.aborted && [...changed].every((path) => ownOutputs.has(path))) {
      await once(changes, "change", { signal: interrupted.signal }).catch(() => undefined);
    }
    await setTimeout(SETTLE_MS);
  }
  await Promise.all(watchers.map((watcher) => watcher.close()));
  return "cancelled";
}
