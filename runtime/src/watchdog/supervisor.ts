import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { RunError, StrayError } from "../executor/problems.js";
import { runtimeFile } from "../loader/runtime-files.js";
import type { WatchdogData, WatchdogMessage } from "./shared-state.js";
import { BLOCKED_LOAD_SECONDS, Slot, STOPPING_EVENT } from "./shared-state.js";

/** How long a loading file may wait, as for a download at its top level. */
const WAITING_LOAD_SECONDS = 60;
const HEARTBEAT_MS = 250;

/** Keeps user code from ending or hanging the process that it runs in. One per process. */
export class Supervisor {
  readonly #controller = new AbortController();
  readonly #state = new Int32Array(new SharedArrayBuffer(4 * Object.keys(Slot).length));
  #failLoad: ((thrown: unknown) => void) | undefined;
  /** Resolves when Ctrl-C can stop a loop. */
  readonly #listening: Promise<unknown> | undefined;
  /** Set while a debugger may be attached. Loading then has no limit, since a breakpoint looks like a loop. */
  debugConsole: Console | undefined;

  /** With `parent`, the process and its group die when that process does. */
  constructor(parent?: number) {
    const workerData: WatchdogData = { state: this.#state, parent };
    // Until the watchdog takes over.
    process.on("SIGINT", () => this.cancel());
    // Piping the thread's output would set up this process's own streams before they are needed.
    const watchdog = new Worker(runtimeFile("watchdog"), { workerData, execArgv: [], stdout: true, stderr: true });
    watchdog.on("message", (message: WatchdogMessage) => {
      if (message === "listening") watchdog.unref();
      else if (message === "interrupt") this.#heedInterrupt();
      else this.#reportStoppedLoad();
    });
    // A launcher has no need to wait: it kills what does not answer.
    this.#listening = parent === undefined ? once(watchdog, "message") : undefined;

    process.exit = (code) => {
      throw new Error(`process.exit(${code ?? ""}) was called. To fail a run, throw an error instead.`);
    };
    process.on("uncaughtException", (thrown) => this.#fail(thrown));
    // A loop of awaits starves the event loop, and with it the watchdog's messages, but lets promises settle.
    process.on(STOPPING_EVENT, () => void Promise.resolve().then(() => this.#heedInterrupt()));
    // A process that exits with an inspector connected prints that it is waiting for a debugger.
    process.on("exit", () => void Atomics.wait(this.#state, Slot.inspecting, 1, 1000));
    process.on("beforeExit", () => {
      // Stopping a loop leaves nothing to wait for, and the watchdog's message may still be on its way.
      if (this.#heedInterrupt() || this.#reportStoppedLoad()) return;
      this.#fail(new RunError("It awaits a promise that can never settle: nothing is left to wait for."));
    });
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  cancel(): void {
    this.#controller.abort();
    this.#failLoad?.(this.signal.reason);
  }

  /** Shows the watchdog that loading is not stuck. */
  noteProgress(): void {
    Atomics.add(this.#state, Slot.heartbeat, 1);
  }

  /** Opens Node's inspector on loopback, and gives its WebSocket URL. */
  async openInspector(): Promise<string> {
    const inspector = await import("node:inspector");
    this.debugConsole = inspector.console as Console;
    inspector.open(0, "127.0.0.1");
    return inspector.url() ?? "";
  }

  /** Rejects when `load` throws outside its promise, loops or never settles, and on cancellation. */
  async superviseLoad<Loaded>(load: () => Promise<Loaded>): Promise<Loaded> {
    await this.#listening;
    this.signal.throwIfAborted();
    const isLimited = this.debugConsole === undefined;
    const deadline = performance.now() + WAITING_LOAD_SECONDS * 1000;
    const beat = (): void => {
      this.noteProgress();
      if (!isLimited || performance.now() < deadline) return;
      this.#failLoad?.(new RunError(`It did not finish loading in ${WAITING_LOAD_SECONDS} seconds.`));
    };
    const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
    beat();
    Atomics.store(this.#state, Slot.loading, Number(isLimited));
    try {
      return await new Promise<Loaded>((resolve, reject) => {
        this.#failLoad = reject;
        // Node reports an unhandled rejection only after this turn, and it must not be blamed on the next file.
        load().then(
          (loaded) => setImmediate(resolve, loaded),
          (thrown: unknown) => setImmediate(reject, thrown),
        );
      });
    } finally {
      Atomics.store(this.#state, Slot.loading, 0);
      clearInterval(heartbeat);
      this.#failLoad = undefined;
    }
  }

  #heedInterrupt(): boolean {
    if (!Atomics.exchange(this.#state, Slot.interrupted, 0)) return false;
    this.cancel();
    return true;
  }

  #reportStoppedLoad(): boolean {
    if (!Atomics.exchange(this.#state, Slot.stoppedLoad, 0)) return false;
    this.#fail(
      new RunError(
        `It was stopped after running for ${BLOCKED_LOAD_SECONDS} seconds while loading. Does it loop for ever?`,
      ),
    );
    return true;
  }

  /** An error outside any job belongs to the file that is loading, else to the run. */
  #fail(thrown: unknown): void {
    if (this.#failLoad) this.#failLoad(thrown);
    else this.#controller.abort(new StrayError(thrown));
  }
}
