import path from "node:path";
import * as vscode from "vscode";
import { isFolder, isInput, isOutdated, outdates } from "../model/inputs.js";
import type { RunDescription } from "../model/run-recorder.js";
import type { Run } from "../model/run.js";
import { editorUri, onAnyChange } from "../workspace-files.js";
import type { Runner } from "./runner.js";

/** Lets a "save all" or a branch switch finish. */
const SETTLE_MS = 150;

/** Runs one pipeline again whenever something that it read changes. */
export class WatchSession implements vscode.Disposable {
  private readonly watchers = new Map<string, vscode.Disposable>();
  private readonly stopped = new AbortController();
  private readonly saves = vscode.workspace.onDidSaveTextDocument(({ uri }) => this.notice(uri));
  private changes = new Set<string>();
  private timer?: NodeJS.Timeout;
  private busy = false;
  private last?: Run;

  constructor(
    private readonly runner: Runner,
    private readonly description: RunDescription,
  ) {}

  async run(): Promise<void> {
    this.busy = true;
    try {
      do {
        const run = await this.runner.start(this.description, { signal: this.stopped.signal });
        // A run that failed early read less than a whole one, and the mend may be in what it did not reach.
        if (run.status !== "completed") for (const input of this.expectedInputs()) run.inputs.add(input);
        this.last = run;
        await this.watchInputs(run);
      } while (!this.stopped.signal.aborted && (await isOutdated(this.last)));
    } finally {
      this.busy = false;
    }
    if (this.changes.size > 0) this.schedule();
  }

  dispose(): void {
    this.stopped.abort();
    clearTimeout(this.timer);
    vscode.Disposable.from(this.saves, ...this.watchers.values()).dispose();
  }

  private expectedInputs(): string[] {
    return [
      ...(this.last?.inputs ?? []),
      ...this.description.request.targets.flatMap((target) => ("file" in target ? target.file : [])),
    ];
  }

  private async watchInputs(run: Run): Promise<void> {
    for (const input of run.inputs) {
      const [folder, pattern] = (await isFolder(input)) ? [input, "**"] : [path.dirname(input), "*"];
      const key = path.join(folder, pattern);
      if (this.stopped.signal.aborted || this.watchers.has(key)) continue;
      this.watchers.set(
        key,
        onAnyChange(new vscode.RelativePattern(editorUri(folder), pattern), (uri) => this.notice(uri)),
      );
    }
  }

  private notice(uri: vscode.Uri): void {
    if (uri.scheme !== "file" || (!this.busy && this.last && !isInput(this.last, uri.fsPath))) return;
    this.changes.add(uri.fsPath);
    this.schedule();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.runIfOutdated(), SETTLE_MS);
  }

  /** Changes made during a run wait for its end, when its own outputs are known. */
  private async runIfOutdated(): Promise<void> {
    if (this.busy || !this.last) return;
    const changes = this.changes;
    this.changes = new Set();
    if ((await outdates(this.last, changes)) && !this.busy && !this.stopped.signal.aborted) await this.run();
  }
}
