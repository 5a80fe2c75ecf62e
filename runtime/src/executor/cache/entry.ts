import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { deserialize, serialize } from "node:v8";

/** Part of every key, so entries of another format are never read. */
export const ENTRY_FORMAT = 1;

const DIGEST_BYTES = 32;

/** A checksum, then the results. `undefined` when they would not come back the same, as with class instances and functions. */
export function encodeEntry(results: readonly unknown[]): Uint8Array | undefined {
  try {
    const body = serialize(results);
    return isDeepStrictEqual(deserialize(body), results)
      ? Buffer.concat([hash("sha256", body, "buffer"), body])
      : undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` for a damaged entry, or one that a newer Node wrote. */
export function decodeEntry(entry: Uint8Array): unknown[] | undefined {
  const body = entry.subarray(DIGEST_BYTES);
  try {
    return hash("sha256", body, "hex") === digestOfEntry(entry) ? (deserialize(body) as unknown[]) : undefined;
  } catch {
    return undefined;
  }
}

export function digestOfEntry(entry: Uint8Array): string {
  return Buffer.from(entry.subarray(0, DIGEST_BYTES)).toString("hex");
}
