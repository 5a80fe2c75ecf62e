/**
 * Rows travel between built-in stages as arrays, because one `await` per row per stage is most of a run's time.
 * User code still sees an ordinary async iterable, and a user's iterable is never read ahead of its consumer.
 */

/** Registered, so that stages from two copies of this package still exchange whole batches. */
const TAKE_BATCHES: unique symbol = Symbol.for("ucd-pipelines.batches");

export type Batches<Item> = AsyncIterableIterator<Item[]>;

/** Small enough that a batch dies in the young generation. */
export const BATCH_SIZE = 1024;

/** An async iterator over items, fed by batches. */
class BatchedStream<Item> implements AsyncIterableIterator<Item> {
  readonly #batches: Batches<Item>;
  #batch: Item[] = [];
  #position = 0;
  #refill: Promise<boolean> | undefined;

  constructor(batches: Batches<Item>) {
    this.#batches = batches;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<Item, undefined>> {
    if (this.#position < this.#batch.length && !this.#refill) {
      return Promise.resolve({ value: this.#batch[this.#position++] as Item, done: false });
    }
    // Calls that overlap share one refill, so they are answered in order, as a generator answers them.
    this.#refill ??= this.#fill();
    return this.#refill.then((more) => more ? this.next() : { value: undefined, done: true });
  }

  async return(): Promise<IteratorResult<Item, undefined>> {
    this.#batch = [];
    await this.#batches.return?.();
    return { value: undefined, done: true };
  }

  [TAKE_BATCHES](): Batches<Item> {
    const unread = this.#batch.slice(this.#position);
    this.#batch = [];
    return unread.length === 0 ? this.#batches : prepend(unread, this.#batches);
  }

  async #fill(): Promise<boolean> {
    try {
      const step = await this.#batches.next();
      this.#batch = step.done ? [] : step.value;
      this.#position = 0;
      return !step.done;
    } finally {
      this.#refill = undefined;
    }
  }
}

async function* prepend<Item>(first: Item[], rest: Batches<Item>): Batches<Item> {
  try {
    yield first;
    yield* rest;
  } finally {
    await rest.return?.();
  }
}

async function* oneByOne<Item>(items: AsyncIterable<Item> | Iterable<Item>): Batches<Item> {
  for await (const item of items) yield [item];
}

/** Presents batches as an async iterable of their items. A batch may be empty; whoever receives one may keep or change it. */
export function fromBatches<Item>(batches: Batches<Item>): AsyncIterableIterator<Item> {
  return new BatchedStream(batches);
}

/** Reads any iterable as batches: whole ones from a built-in stage, single items from user code. */
export function toBatches<Item>(items: AsyncIterable<Item> | Iterable<Item>): Batches<Item> {
  return TAKE_BATCHES in items ? (items as BatchedStream<Item>)[TAKE_BATCHES]() : oneByOne(items);
}

/** Applies `step` to each batch. */
export function mapBatches<In, Out>(items: AsyncIterable<In>, step: (batch: In[]) => Out[]): AsyncIterableIterator<Out> {
  return fromBatches((async function* () {
    for await (const batch of toBatches(items)) yield step(batch);
  })());
}

/** Calls `visit` with each item, in order. */
export async function forEachItem<Item>(items: AsyncIterable<Item>, visit: (item: Item) => void): Promise<void> {
  if (TAKE_BATCHES in items) {
    for await (const batch of toBatches(items)) for (const item of batch) visit(item);
  } else {
    for await (const item of items) visit(item);
  }
}
