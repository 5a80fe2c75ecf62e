import type { ResolvedEntry } from "../pipeline/data.js";
import { hexValue } from "./hex.js";
import { sortedByRank } from "./sorted-by-rank.js";

function keyOf(entry: ResolvedEntry): string {
  return entry.range ?? entry.codePoint ?? entry.sequence?.[0] ?? "";
}

function firstCodePoint(entry: ResolvedEntry): number {
  return entry.range ? hexValue(entry.range, entry.range.indexOf("..")) : hexValue(keyOf(entry));
}

function byKeyText(a: ResolvedEntry, b: ResolvedEntry): number {
  return keyOf(a) < keyOf(b) ? -1 : Number(keyOf(a) > keyOf(b));
}

/** A copy ordered by numeric first code point, stably; keys that are not hexadecimal follow in text order. */
export function normalizeEntries(entries: ResolvedEntry[]): ResolvedEntry[] {
  return sortedByRank([...entries], firstCodePoint, byKeyText);
}
