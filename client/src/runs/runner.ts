import * as vscode from "vscode";
import { launchRun } from "../../../runtime/src/launcher/index.js";
import type { RunEvent } from "../../../runtime/src/protocol/events.js";
import type { RunStatus } from "../../../runtime/src/protocol/results.js";
import { distinct } from "../model/collections.js";
import { canonicalPath } from "../model/file-identity.js";
import type { History } from "../model/history.js";
import { logText } from "../model/log-budget.js";
import type { StoredLog } from "../model/run-files.js";
import { type RunDescription, RunRecorder } from "../model/run-recorder.js";
import type { Run } from "../model/run.js";
import { printable } from "../model/text.js";
import { settings } from "../settings.js";
import { attachDebugger } from "./debugger.js";
import { SinkQueue } from "./sink-queue.js";
import { UNTRUSTED } from "./trust.js";

export interface RunHooks {
  signal?: AbortSignal;
  onLog?: (log: StoredLog) => void;
  onEvent?: (event: RunEvent, run: Run) => void;
}

/** Starts runs, records them in the history and cancels them. */
export class Runner implements vscode.Disposable {
  private readonly started = new vscode.EventEmitter<Run>();
  private readonly progressed = new vscode.EventEmitter<Run>();
  private readonly ended = new vscode.EventEmitter<Run>();
  private readonly pruned = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  readonly onDidProgress = this.progressed.event;
  readonly onDidEnd = this.ended.event;
  readonly onDidPrune = this.pruned.event;
  private readonly going = new Map<Run, { controller: AbortController; done: Promise<void> }>();
  private readonly queue = new SinkQueue();
  private channel?: vscode.LogOutputChannel;

  constructor(
    private readonly history: History,
    private readonly hostPath: string,
  ) {}

  get activeRuns(): Run[] {
    return [...this.going.keys()];
  }

  /** Resolves when the run has ended. Every run passes through here, so this is where trust is enforced. */
  async start(description: RunDescription, hooks: RunHooks = {}): Promise<Run> {
    if (!vscode.workspace.isTrusted) throw new Error(UNTRUSTED);
    const recorder = await RunRecorder.create(this.history.root, description, (log) => {
      this.channel ??= vscode.window.createOutputChannel("UCD Pipelines Runs", { log: true });
      this.channel[log.level](printable(logText(log)));
      hooks.onLog?.(log);
    });
    const { run } = recorder;
    const controller = new AbortController();
    hooks.signal?.addEventListener("abort", () => controller.abort(), { once: true });
    if (hooks.signal?.aborted) controller.abort();
    let release = (): void => {};
    const done = new Promise<void>((resolve) => (release = resolve));
    this.going.set(run, { controller, done });
    this.history.add(run);
    this.started.fire(run);

    const status = await this.launch(recorder, controller, done, hooks).catch((error: Error): RunStatus => {
      recorder.record({ type: "refused", problem: { message: error.message } });
      return "failed";
    });
    await recorder.end(status);
    this.going.delete(run);
    release();
    this.ended.fire(run);
    void this.prune();
    return run;
  }

  async cancel(runs: Run[]): Promise<void> {
    const going = runs.flatMap((run) => this.going.get(run) ?? []);
    for (const { controller } of going) controller.abort();
    await Promise.all(going.map(({ done }) => done));
  }

  dispose(): void {
    vscode.Disposable.from(this.started, this.progressed, this.ended, this.pruned).dispose();
    this.channel?.dispose();
  }

  private launch(
    recorder: RunRecorder,
    controller: AbortController,
    done: Promise<void>,
    hooks: RunHooks,
  ): Promise<RunStatus> {
    const { run } = recorder;
    const { signal } = controller;
    const { label, mode, request } = run.header;
    const controls = {
      stop: () => controller.abort(),
      restart: () => void done.then(() => this.start({ label, mode, request })),
    };
    return launchRun(
      { ...request, contentsFile: recorder.contentsFile },
      {
        hostPath: this.hostPath,
        nodePath: settings.nodePath(),
        env: settings.runVariables(),
        signal,
        attachDebugger: mode === "debug" ? (url) => attachDebugger(url, run, controls) : undefined,
        onEvents: async (events) => {
          for (const event of events) {
            recorder.record(event);
            hooks.onEvent?.(event, run);
            if (event.type === "planned") await this.waitForSinks(run, done, signal);
          }
          this.progressed.fire(run);
        },
      },
    );
  }

  private async waitForSinks(run: Run, done: Promise<void>, signal: AbortSignal): Promise<void> {
    const folders = distinct(run.pipelines.flatMap(({ plan }) => plan.sinkFolders)).map(canonicalPath);
    const { ready } = this.queue.claim(folders, done, signal);
    if (!ready) return;
    run.status = "queued";
    this.progressed.fire(run);
    await ready;
    if (run.active) run.status = "running";
  }

  private async prune(): Promise<void> {
    const before = this.history.runs.length;
    await this.history.prune(settings.historyLimits());
    if (this.history.runs.length < before) this.pruned.fire();
  }
}
