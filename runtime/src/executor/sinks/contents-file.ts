import { hash } from "node:crypto";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { StoredContent } from "../../protocol/events.js";

const FLUSH_BYTES = 1 << 20;

/** A copy of every output of a run in one file, so that an editor can show them after the run process has gone. */
export class ContentsFile {
  readonly #descriptor: number;
  #size = 0;
  #pending: Uint8Array[] = [];
  #pendingBytes = 0;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.#descriptor = openSync(path, "w");
  }

  append(bytes: Uint8Array): StoredContent {
    const stored = { offset: this.#size, size: bytes.length, hash: hash("sha1", bytes, "base64url") };
    this.#size += bytes.length;
    this.#pending.push(bytes);
    this.#pendingBytes += bytes.length;
    if (this.#pendingBytes >= FLUSH_BYTES) this.flush();
    return stored;
  }

  flush(): void {
    const pending = this.#pending;
    this.#pending = [];
    this.#pendingBytes = 0;
    if (pending.length > 0) writeFileSync(this.#descriptor, pending.length === 1 ? pending[0] as Uint8Array : Buffer.concat(pending));
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
