import { setImmediate as nextTurn } from "node:timers/promises";

const INTERVAL_MS = 30;

/** Work that never waits for input would keep the event loop, and with it cancellation and progress, from ever turning. */
export class Pacer {
  readonly #onInterval: () => Promise<void> | undefined;
  #since = performance.now();
  #hasTurned = false;

  /** `onInterval` is called every few hundredths of a second, and may hold the work up. */
  constructor(onInterval: () => Promise<void> | undefined) {
    this.#onInterval = onInterval;
  }

  /** `undefined` when the work can go straight on. Results that wait for a turn live long enough to be costly to collect. */
  pause(): Promise<void> | undefined {
    if (performance.now() - this.#since < INTERVAL_MS) return undefined;
    const held = this.#onInterval() ?? (this.#hasTurned ? undefined : nextTurn());
    this.#since = performance.now();
    this.#hasTurned = false;
    setImmediate(() => (this.#hasTurned = true));
    return held;
  }
}
