const FIRST_CAPACITY = 2 ** 16;

/** A buffer that grew beyond this for one huge result is not kept for the next. */
const KEPT_CAPACITY = 2 ** 24;

/** Past this length, V8's own escaping is faster than a loop. */
const SHORT_STRING = 128;

const [QUOTE, BACKSLASH, SPACE, TILDE, NEWLINE] = [0x22, 0x5C, 0x20, 0x7E, 0x0A];

/** Writes the pieces of a JSON text as UTF-8, into one buffer that it uses again and again. */
export class ByteWriter {
  #buffer = Buffer.allocUnsafeSlow(0);
  #end = 0;

  /** Valid until the next `restart`. */
  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.#end);
  }

  get length(): number {
    return this.#end;
  }

  restart(): void {
    if (this.#buffer.length > KEPT_CAPACITY) this.#buffer = Buffer.allocUnsafeSlow(0);
    this.#end = 0;
  }

  byte(code: number): void {
    this.#reserve(1)[this.#end++] = code;
  }

  append(bytes: Buffer): void {
    this.#end += bytes.copy(this.#reserve(bytes.length), this.#end);
  }

  raw(text: string): void {
    this.#end += this.#reserve(Buffer.byteLength(text)).write(text, this.#end);
  }

  newLine(indent: number): void {
    const buffer = this.#reserve(indent + 1);
    let end = this.#end;
    buffer[end++] = NEWLINE;
    for (const last = end + indent; end < last; end++) buffer[end] = SPACE;
    this.#end = end;
  }

  quoted(text: string): void {
    const { length } = text;
    if (length > SHORT_STRING) return this.raw(JSON.stringify(text));
    const buffer = this.#reserve(length + 2);
    let end = this.#end;
    buffer[end++] = QUOTE;
    for (let index = 0; index < length; index++) {
      const code = text.charCodeAt(index);
      if (code < SPACE || code > TILDE || code === QUOTE || code === BACKSLASH) return this.raw(JSON.stringify(text));
      buffer[end++] = code;
    }
    buffer[end++] = QUOTE;
    this.#end = end;
  }

  #reserve(count: number): Buffer {
    if (this.#end + count > this.#buffer.length) this.#grow(count);
    return this.#buffer;
  }

  #grow(count: number): void {
    const larger = Buffer.allocUnsafeSlow(Math.max(FIRST_CAPACITY, 2 * this.#buffer.length, this.#end + count));
    this.#buffer.copy(larger, 0, 0, this.#end);
    this.#buffer = larger;
  }
}
