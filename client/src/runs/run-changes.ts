import * as vscode from "vscode";
import type { Runner } from "./runner.js";

/**
 * VS Code redraws a tree at once when it has been quiet for 200 ms, and otherwise waits that long.
 * So a run in progress is drawn seldom, which lets its end, the part that is waited for, be drawn at once.
 */
const PROGRESS_EVERY_MS = 700;

/** One event for everything that makes views of runs out of date. */
export class RunChanges implements vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly event = this.emitter.event;
  private timer?: NodeJS.Timeout;
  private readonly listeners: vscode.Disposable;

  constructor(runner: Runner) {
    const soon = (): unknown => (this.timer ??= setTimeout(() => this.fire(), PROGRESS_EVERY_MS));
    this.listeners = vscode.Disposable.from(
      runner.onDidStart(soon),
      runner.onDidProgress(soon),
      runner.onDidPrune(soon),
      runner.onDidEnd(() => this.fire()),
    );
  }

  fire(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.emitter.fire();
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.listeners, this.emitter).dispose();
  }
}
