/** A second pass over a stream would find it empty, and give a result with no entries. */
export function alreadyRead(): Error {
  return new Error(
    "These rows were already read, and rows can be read only once. Collect them in an array to use them twice.",
  );
}

/** Makes a user's generator refuse a second pass, as the built-in stages do. */
export class ReadOnce<Item> implements AsyncIterableIterator<Item> {
  readonly #source: AsyncIterator<Item>;
  #isSpent = false;

  constructor(source: AsyncIterator<Item>) {
    this.#source = source;
  }

  [Symbol.asyncIterator](): this {
    if (this.#isSpent) throw alreadyRead();
    return this;
  }

  next(): Promise<IteratorResult<Item>> {
    return Promise.resolve(this.#source.next()).then(this.#noteEnd);
  }

  async return(): Promise<IteratorResult<Item>> {
    this.#isSpent = true;
    await this.#source.return?.();
    return { value: undefined, done: true };
  }

  readonly #noteEnd = (step: IteratorResult<Item>): IteratorResult<Item> => {
    if (step.done) this.#isSpent = true;
    return step;
  };
}
