import { splitLines, withoutByteOrderMark } from "../../rows/lines.js";
import type { SourceRunContext } from "../../pipeline/source.js";
import { unlogged, unloggedStream } from "../../reads/scope.js";
import type { InputFile } from "./input-files.js";
import { RunError } from "../problems.js";

export type Chunk = string | Uint8Array;

/** One job's access to its file. */
export class FileReader {
  readonly #input: InputFile;
  readonly #run: SourceRunContext;
  #content: Promise<string> | undefined;
  #streams: AsyncGenerator<Chunk>[] | undefined;

  constructor(input: InputFile, run: SourceRunContext) {
    this.#input = input;
    this.#run = run;
  }

  /** Asks the backend once, however often it is called. */
  content(): Promise<string> {
    return (this.#content ??= unlogged(() => this.#read()));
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
    if (backend.readFileStream) {
      const open = backend.readFileStream.bind(backend, file, {}, this.#run);
      for await (const chunk of unloggedStream(open)) {
        this.#run.signal.throwIfAborted();
        yield chunk;
      }
    } else {
      yield this.content();
    }
  }
}
