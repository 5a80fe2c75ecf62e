import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { BirpcReturn } from "birpc";
import { createBirpc } from "birpc";
import { SerializedResult } from "../result.js";
import type { ThreadFunctions, ThreadJob } from "./protocol.js";

/** The main thread hands out jobs only between its own, so a thread needs some in hand. */
const JOBS_PER_THREAD = 3;

/** V8 collects sooner in a smaller heap. This is room for the largest job that a thread is given. */
const THREAD_HEAP_MB = 512;

interface Thread {
  worker: Worker;
  rpc: BirpcReturn<ThreadFunctions, object>;
  isReady: boolean;
  jobs: number;
}

/** Threads that share the main thread's work. They are help only: whatever they decline or fail at, the main thread does. */
export class ThreadPool {
  readonly #script: string;
  readonly #threads: Thread[] = [];

  constructor(script: string) {
    this.#script = script;
  }

  get isStarted(): boolean {
    return this.#threads.length > 0;
  }

  start(concurrency: number): void {
    const wanted = Math.min(availableParallelism(), concurrency) - 1;
    while (this.#threads.length < wanted) this.#threads.push(this.#startThread());
  }

  /** `undefined` when every thread is busy. The promise gives `undefined` when the job failed. */
  offer(job: ThreadJob): Promise<SerializedResult[] | undefined> | undefined {
    const [thread] = this.#threads
      .filter(({ isReady, jobs }) => isReady && jobs < JOBS_PER_THREAD)
      .sort((a, b) => a.jobs - b.jobs);
    return thread && this.#run(thread, job);
  }

  stop(): void {
    for (const { worker } of this.#threads.splice(0)) void worker.terminate();
  }

  async #run(thread: Thread, job: ThreadJob): Promise<SerializedResult[] | undefined> {
    if (thread.jobs++ === 0) thread.worker.ref();
    const answer = await thread.rpc.run(job).catch(() => undefined);
    if (--thread.jobs === 0) thread.worker.unref();
    return answer?.results.map(
      ({ start, size, property }) => new SerializedResult(Buffer.from(answer.json, start, size), property),
    );
  }

  #startThread(): Thread {
    const worker = new Worker(this.#script, {
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
    });
    const rpc = createBirpc<ThreadFunctions, object>(
      {},
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => void worker.on("message", listener),
        timeout: -1,
      },
    );
    const thread: Thread = { worker, rpc, isReady: false, jobs: 0 };
    worker
      .on("error", () => undefined)
      .on("exit", () => {
        thread.isReady = false;
        rpc.$close();
      });
    // An idle thread must not hide that the run waits for nothing.
    worker.unref();
    rpc.ready().then(
      () => (thread.isReady = true),
      () => undefined,
    );
    return thread;
  }
}
