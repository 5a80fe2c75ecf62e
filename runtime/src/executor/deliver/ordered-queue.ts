/**
 * Lets work finish in any order and completes it in the order it was added.
 * At most `capacity` items are unfinished, which bounds the results that wait for their turn.
 */
export class OrderedQueue {
  readonly #capacity: number;
  readonly #completions: (() => Promise<void> | void)[] = [];
  #size = 0;
  #draining: Promise<void> | undefined;
  #onRoom: (() => void) | undefined;
  #failure: { error: unknown } | undefined;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** Resolves when the queue has emptied by half; `undefined` while there is room, to spare the caller an `await`. */
  room(): Promise<void> | undefined {
    return this.#size < this.#capacity ? undefined : new Promise((resolve) => (this.#onRoom = resolve));
  }

  /** `complete` is called once everything added before it has completed. */
  add(complete: () => Promise<void> | void): void {
    this.#completions.push(complete);
    this.#size++;
    this.#draining ??= this.#drain();
  }

  /** Rejects with the first error that a completion threw. */
  async finished(): Promise<void> {
    await this.#draining;
    if (this.#failure) throw this.#failure.error;
  }

  async #drain(): Promise<void> {
    for (let complete = this.#completions.shift(); complete; complete = this.#completions.shift()) {
      try {
        await Promise.resolve().then(complete);
      } catch (error) {
        this.#failure ??= { error };
      }
      this.#size--;
      if (this.#size <= this.#capacity / 2) {
        this.#onRoom?.();
        this.#onRoom = undefined;
      }
    }
    this.#draining = undefined;
  }
}
