import { pollDisk } from "../analysis/changes.js";
import type { Workspace } from "../analysis/workspace.js";

const INTERVAL_MS = 3000;

/** Stands in for the file watcher of an editor that has none. It looks only when the user does something, so an idle server stays idle. */
export class DiskPoller {
  needed = true;
  readonly #workspace: Workspace;
  #lastPoll = performance.now();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  poll(when: "now" | "if-due"): void {
    if (!this.needed || !this.#workspace.index.complete) return;
    if (when === "if-due" && performance.now() - this.#lastPoll < INTERVAL_MS) return;
    pollDisk(this.#workspace);
    this.#lastPoll = performance.now();
  }
}
