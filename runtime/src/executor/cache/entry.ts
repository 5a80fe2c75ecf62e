import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { deserialize, serialize } from "node:v8";
import type { Read } from "../../reads/read-log.js";

/** Part of every key, so entries of another format are never read. */
export const ENTRY_FORMAT = 2;

const CHECKSUM_BYTES = 32;

/** A job's results, and what they hold for: an entry counts only while all that the job read is as it was. */
export interface Entry {
  /** From `encodeValues`. */
  values: Uint8Array;
  warnings: string[];
  reads: Read[];
  /** The digests of the inputs that the job turned out to read, by name. */
  inputs: [string, string][];
}

/** `undefined` when they would not come back the same, as with class instances and functions. */
export function encodeValues(values: readonly unknown[]): Uint8Array | undefined {
  try {
    const bytes = serialize(values);
    return isDeepStrictEqual(deserialize(bytes), values) ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export function decodeValues(bytes: Uint8Array): unknown[] {
  return deserialize(bytes) as unknown[];
}

/** A checksum, then V8's serialisation. */
export function encodeEntry(entry: Entry): Uint8Array {
  const body = serialize(entry);
  return Buffer.concat([hash("sha256", body, "buffer"), body]);
}

/** `undefined` for a damaged entry. */
export function decodeEntry(bytes: Uint8Array): Entry | undefined {
  const body = bytes.subarray(CHECKSUM_BYTES);
  const isWhole = hash("sha256", body, "buffer").equals(bytes.subarray(0, CHECKSUM_BYTES));
  return isWhole ? (deserialize(body) as Entry) : undefined;
}
