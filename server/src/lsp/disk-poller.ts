import { statSync } from "node:fs";
import { join } from "node:path";
import { pollDisk } from "../analysis/changes.js";
import type { Workspace } from "../analysis/workspace.js";
import { ancestorsOf } from "../project/file-kinds.js";

const INTERVAL_MS = 3000;
const CONFIGURATION = ["tsconfig.json", "package.json", "node_modules"];

/**
 * Stands in for the file watcher of an editor that has none. It looks only when the user does something, so an idle
 * server stays idle.
 */
export class DiskPoller {
  needed = true;
  readonly #workspace: Workspace;
  #lastPoll = Date.now();
  #configuration: string[] = [];

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  poll(when: "now" | "if-due"): void {
    if (!this.needed || !this.#workspace.index.complete) return;
    if (when === "if-due" && Date.now() - this.#lastPoll < INTERVAL_MS) return;
    const since = this.#lastPoll;
    this.#lastPoll = Date.now();
    if (this.#configurationChanged(since)) this.#workspace.reload();
    else pollDisk(this.#workspace);
  }

  #configurationChanged(since: number): boolean {
    const folders = new Set(this.#workspace.index.filesRead().flatMap(ancestorsOf));
    const paths = [...folders].flatMap((folder) => CONFIGURATION.map((name) => join(folder, name)));
    const times = new Map(
      paths.flatMap((path) => {
        const time = statSync(path, { throwIfNoEntry: false })?.ctimeMs;
        return time === undefined ? [] : [[path, time]];
      }),
    );
    const isGone = this.#configuration.some((path) => !times.has(path));
    this.#configuration = [...times.keys()];
    // A file system's clock can lag the process's by a tick.
    return isGone || [...times.values()].some((time) => time >= since - 20);
  }
}
