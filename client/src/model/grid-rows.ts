import { type ProcessOptions, RunProcess } from "../../../runtime/src/launcher/run-process.js";
import type { RunEvent } from "../../../runtime/src/protocol/events.js";
import type { GridHostFunctions, GridSubject, Overview, StageCount } from "../../../runtime/src/protocol/grid.js";
import type { RunStatus } from "../../../runtime/src/protocol/results.js";

/** A process that has been asked to start. It holds the rows of at most one load. */
class RowProcess {
  readonly started: Promise<RunProcess<GridHostFunctions>>;
  onEvent: ((event: RunEvent) => void) | undefined;

  constructor(readonly options: ProcessOptions) {
    this.started = RunProcess.start<GridHostFunctions>(options, {
      onEvents: (events) => events.forEach((event) => this.onEvent?.(event)),
    });
    // Whoever loads with it hears why it did not start.
    this.started.catch(() => undefined);
  }

  async end(): Promise<void> {
    const process = await this.started.catch(() => undefined);
    await process?.kill();
  }
}

function failedOverview(message: string): Overview {
  return { versions: [], files: [], stages: [], errors: [{ message }], warnings: [], log: [] };
}

/** The rows behind one panel. They live in a process of their own, so nothing here takes long or holds much. */
export class GridRows {
  status: "loading" | "shown" | "cancelled" = "loading";
  progress: StageCount[] = [];
  /** While a new one loads, the one before it, whose rows can still be asked for. */
  overview: Overview | undefined;
  /** Changes with `overview`. */
  generation = 0;
  readonly #onChange: () => void;
  #shown: RowProcess | undefined;
  #loading: RowProcess | undefined;
  /** Started ahead, with no user code in it yet, so that a refresh does not wait for Node to start. */
  #spare: RowProcess | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Takes the place of any load that is under way. It does not reject: a failure is an overview with an error. */
  async load(subject: GridSubject, options: ProcessOptions, onEvent?: (event: RunEvent) => void): Promise<RunStatus> {
    void this.#loading?.end();
    const loading = this.#takeProcess(options);
    this.#loading = loading;
    this.status = "loading";
    this.progress = [];
    this.#onChange();
    loading.onEvent = (event) => {
      onEvent?.(event);
      if (event.type !== "stages" || this.#loading !== loading) return;
      this.progress = event.stages;
      this.#onChange();
    };

    const overview = await this.#loadIn(loading, subject);
    if (this.#loading !== loading) return "cancelled";
    this.#loading = undefined;
    this.#replaceShown(loading, overview, "shown");
    return overview.errors.length > 0 ? "failed" : "completed";
  }

  /** Starts the process that the next load with these options will use. */
  prepare(options: ProcessOptions): void {
    this.#spare ??= new RowProcess(options);
  }

  /** Ends a load whose result nobody wants any more. The old rows stay for the load that follows. */
  abandonLoad(): void {
    void this.#loading?.end();
    this.#loading = undefined;
  }

  /** The old rows go too: they are not those of the present code. */
  cancel(): void {
    this.abandonLoad();
    this.#replaceShown(undefined, undefined, "cancelled");
  }

  fail(message: string): void {
    this.abandonLoad();
    this.#replaceShown(undefined, failedOverview(message), "shown");
  }

  /** Gives `undefined` when the rows of that generation are gone. */
  async ask<Answer>(
    generation: number,
    question: (host: RunProcess<GridHostFunctions>["host"]) => Promise<Answer>,
  ): Promise<Answer | undefined> {
    const shown = this.#shown;
    if (!shown || generation !== this.generation) return undefined;
    try {
      return await question((await shown.started).host);
    } catch (error) {
      if (shown === this.#shown && !this.#loading) this.fail(`The rows were lost. ${(error as Error).message ?? ""}`);
      return undefined;
    }
  }

  /** Resolves when no process is left. It can load again afterwards. */
  async clear(): Promise<void> {
    const processes = [this.#shown, this.#loading, this.#spare];
    this.#loading = undefined;
    this.#spare = undefined;
    this.progress = [];
    this.#replaceShown(undefined, undefined, "loading");
    await Promise.all(processes.map(async (process) => process?.end()));
  }

  #takeProcess(options: ProcessOptions): RowProcess {
    const spare = this.#spare;
    this.#spare = undefined;
    if (spare && JSON.stringify(spare.options) === JSON.stringify(options)) return spare;
    void spare?.end();
    return new RowProcess(options);
  }

  async #loadIn({ started }: RowProcess, subject: GridSubject): Promise<Overview> {
    try {
      const loaded = await (await started).host.load(subject);
      return "failure" in loaded ? failedOverview(loaded.failure) : loaded;
    } catch (error) {
      return failedOverview((error as Error).message);
    }
  }

  #replaceShown(process: RowProcess | undefined, overview: Overview | undefined, status: GridRows["status"]): void {
    void this.#shown?.end();
    this.#shown = process;
    this.overview = overview;
    this.status = status;
    this.generation++;
    this.#onChange();
  }
}
