import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { FSWatcher } from "chokidar";
import { isTemporaryFile } from "../disk/replace-file.js";
import { IGNORED_FOLDERS, isPipelineFile, isSourceFile } from "../rules/projects.js";
import type { RunEvent } from "../protocol/events.js";
import { printError } from "./streams.js";

/** Learns from a run's events what it read and wrote, and tells when something that it read has changed. */
export class ChangeWatcher {
  readonly #watched = new Set<string>();
  readonly #ownOutputs = new Set<string>();
  readonly #changed = new Set<string>();
  readonly #changes = new EventTarget();
  readonly #watchers: FSWatcher[] = [];
  readonly #ready: Promise<unknown>[] = [];
  #outdated = new AbortController();
  #hasLoadFailure = false;

  /** Also watches `root` for new pipeline files, and for a missing file that would mend one. */
  constructor(root: string) {
    const watcher = new FSWatcher({
      ignoreInitial: true,
      ignored: (path, stats) =>
        relative(root, path)
          .split(sep)
          .some((name) => IGNORED_FOLDERS.includes(name)) ||
        (!!stats?.isFile() && !isSourceFile(path)),
    });
    this.#start(watcher, [root]).on("add", (path) => {
      if (this.#hasLoadFailure || isPipelineFile(path)) this.#note(path);
    });
  }

  /** Forgets the changes so far. The signal is aborted when the code of the coming run changes. */
  beginRun(): AbortSignal {
    this.#changed.clear();
    this.#hasLoadFailure = false;
    this.#outdated = new AbortController();
    return this.#outdated.signal;
  }

  observe(event: RunEvent): void {
    if (event.type === "load-failed") this.#hasLoadFailure = true;
    if (event.type === "outputs") {
      for (const { sink, locator } of event.outputs) {
        if (sink === "filesystem" && existsSync(locator))
          this.#ownOutputs.add(locator).add(realpathSync.native(locator));
      }
    }
    const paths = event.type === "watch" ? event.paths.filter((path) => !this.#watched.has(path)) : [];
    if (paths.length === 0) return;
    for (const path of paths) this.#watched.add(path);
    this.#start(new FSWatcher({ ignoreInitial: true, ignored: /[\\/]\.git$/ }), paths).on("all", (kind, path) => {
      if (!kind.endsWith("Dir") && !isTemporaryFile(path)) this.#note(path);
    });
  }

  async ready(): Promise<void> {
    await Promise.all(this.#ready);
  }

  /** Resolves once something other than an output has changed since `beginRun`, or on `signal`. */
  async changed(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && [...this.#changed].every((path) => this.#ownOutputs.has(path))) {
      await once(this.#changes, "change", { signal }).catch(() => undefined);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#watchers.map((watcher) => watcher.close()));
  }

  #start(watcher: FSWatcher, paths: string[]): FSWatcher {
    this.#watchers.push(watcher);
    this.#ready.push(once(watcher, "ready").catch(() => undefined));
    return watcher.on("error", (error) => printError(`Watching failed: ${String(error)}\n`)).add(paths);
  }

  #note(path: string): void {
    this.#changed.add(path);
    // A file in a watched folder may yet turn out to be an output; one watched by name is not, and ends the current run.
    if (this.#watched.has(path) && !this.#ownOutputs.has(path)) this.#outdated.abort();
    this.#changes.dispatchEvent(new Event("change"));
  }
}
