import { splitLines, withoutByteOrderMark } from "../pipeline/lines.js";
import type { SourceRunContext } from "../pipeline/source.js";
import type { InputFile } from "./input-files.js";
import { RunError } from "./problems.js";

export type Chunk = string | Uint8Array;

/** One job's access to its file. */
export class FileReader {
  readonly #input: InputFile;
  readonly #run: SourceRunContext;
  #content: Promise<string> | undefined;
  #streams: AsyncGenerator<Chunk>[] | undefined;
  /** A stream that `prefetch` has begun, for the next reader to continue. */
  #begun: { read: Chunk[]; rest: AsyncGenerator<Chunk> } | undefined;

  constructor(input: InputFile, run: SourceRunContext) {
    this.#input = input;
    this.#run = run;
  }

  /** Asks the backend once, however often it is called. */
  content(): Promise<string> {
    return (this.#content ??= this.#read());
  }

  lines(): AsyncIterable<string> {
    return splitLines(this.#input.file.path, this.chunks());
  }

  /** A stream when the backend has one, else the whole text as one chunk. */
  chunks(): AsyncGenerator<Chunk> {
    const stream = this.#stream();
    (this.#streams ??= []).push(stream);
    return stream;
  }

  /** The whole file, or `undefined` when it has more than `maxBytes`. Either way, the next stream reads nothing twice. */
  async prefetch(maxBytes: number): Promise<Chunk[] | undefined> {
    const [read, rest]: [Chunk[], AsyncGenerator<Chunk>] = [[], this.chunks()];
    let bytes = 0;
    for (let step = await rest.next(); !step.done; step = await rest.next()) {
      // A backend may fill the same buffer again.
      read.push(typeof step.value === "string" ? step.value : new Uint8Array(step.value));
      bytes += step.value.length;
      if (bytes > maxBytes) break;
    }
    this.#begun = { read, rest };
    return bytes > maxBytes ? undefined : read;
  }

  /** Releases the files and connections of streams that a stage left half read. */
  close(): void {
    for (const stream of this.#streams ?? []) stream.return(undefined).catch(() => undefined);
  }

  async #read(): Promise<string> {
    const { backend, file, source } = this.#input;
    const content: unknown = await backend.readFile(file, this.#run);
    if (typeof content !== "string")
      throw new RunError(`Source "${source.id}" gave ${typeof content}, not a string, for "${file.path}".`);
    return withoutByteOrderMark(content);
  }

  async *#stream(): AsyncGenerator<Chunk> {
    const { backend, file } = this.#input;
    const begun = this.#begun;
    this.#begun = undefined;
    if (begun) {
      yield* begun.read.splice(0);
      yield* begun.rest;
    } else if (backend.readFileStream) {
      for await (const chunk of backend.readFileStream(file, {}, this.#run)) {
        this.#run.signal.throwIfAborted();
        yield chunk;
      }
    } else {
      yield this.content();
    }
  }
}
