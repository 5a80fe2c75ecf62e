import { existsSync, readFileSync } from "node:fs";
import { TextDocument, type Position, type Range } from "vscode-languageserver-textdocument";
import type { Span } from "./span.js";

/** The text of each file: the editor's buffer when it is open, else what was last read from disk. */
export class Documents {
  readonly #buffers = new Map<string, TextDocument>();
  readonly #saved = new Map<string, TextDocument | undefined>();

  isOpen(file: string): boolean {
    return this.#buffers.has(file);
  }

  openFiles(): string[] {
    return [...this.#buffers.keys()];
  }

  /** The files whose saved text has been asked for. */
  savedFiles(): string[] {
    return [...this.#saved.keys()];
  }

  /** Sets or, without `text`, drops a buffer. Tells whether a text that was handed out has changed. */
  setBuffer(file: string, text: string | undefined): boolean {
    const before = this.#buffers.get(file) ?? this.#saved.get(file);
    this.#saved.delete(file);
    if (text === undefined) this.#buffers.delete(file);
    else this.#buffers.set(file, toDocument(file, text));
    return before?.getText() !== this.text(file);
  }

  /** Reads a closed file again, and tells whether it has changed. */
  reload(file: string): boolean {
    if (!this.#saved.has(file)) return false;
    const before = this.text(file);
    this.#saved.delete(file);
    return before !== this.text(file);
  }

  isNeverSaved(file: string): boolean {
    return !existsSync(file);
  }

  hasUnsavedChanges(file: string): boolean {
    return this.isOpen(file) && this.text(file) !== readSaved(file)?.getText();
  }

  text(file: string): string | undefined {
    return this.#document(file)?.getText();
  }

  offsetAt(file: string, position: Position): number {
    return this.#document(file)?.offsetAt(position) ?? 0;
  }

  rangeOf({ file, start, end }: Span): Range {
    const document = this.#document(file) ?? toDocument(file, "");
    return { start: document.positionAt(start), end: document.positionAt(end) };
  }

  #document(file: string): TextDocument | undefined {
    const buffer = this.#buffers.get(file);
    if (buffer) return buffer;
    if (!this.#saved.has(file)) this.#saved.set(file, readSaved(file));
    return this.#saved.get(file);
  }
}

function toDocument(file: string, text: string): TextDocument {
  return TextDocument.create(file, "", 0, text);
}

function readSaved(file: string): TextDocument | undefined {
  try {
    // The decoder drops a byte order mark, as editors and the compiler do.
    return toDocument(file, new TextDecoder().decode(readFileSync(file)));
  } catch {
    return undefined;
  }
}
