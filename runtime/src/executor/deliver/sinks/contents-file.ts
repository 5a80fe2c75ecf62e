import { hash } from "node:crypto";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { StoredContent } from "../../../protocol/events.js";

/** A copy of every output of a run in one file, so that an editor can show them after the run process has gone. */
export class ContentsFile {
  readonly #descriptor: number;
  /** Small outputs gather here, to share a write. */
  readonly #pending = Buffer.allocUnsafe(2 ** 18);
  #pendingBytes = 0;
  #size = 0;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.#descriptor = openSync(path, "w");
  }

  append(bytes: Buffer): StoredContent {
    const stored = { offset: this.#size, size: bytes.length, hash: hash("sha1", bytes, "base64url") };
    if (this.#pendingBytes + bytes.length > this.#pending.length) this.flush();
    if (bytes.length > this.#pending.length) writeFileSync(this.#descriptor, bytes);
    else this.#pendingBytes += bytes.copy(this.#pending, this.#pendingBytes);
    this.#size += bytes.length;
    return stored;
  }

  flush(): void {
    if (this.#pendingBytes > 0) writeFileSync(this.#descriptor, this.#pending.subarray(0, this.#pendingBytes));
    this.#pendingBytes = 0;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
