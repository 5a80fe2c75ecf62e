import type { ResolvedEntry } from "./data.js";

const DOT = 0x2E;

/** The number that a key such as `1F600` or `0041..005A` starts with; -1 when the key is not hexadecimal. */
export function leadingCodePoint(key: string): number {
  let value = 0;
  let index = 0;
  for (; index < key.length; index++) {
    const unit = key.charCodeAt(index);
    const letter = unit | 0x20;
    if (unit >= 0x30 && unit <= 0x39) value = value * 16 + unit - 0x30;
    else if (letter >= 0x61 && letter <= 0x66) value = value * 16 + letter - 0x57;
    else if (unit === DOT && key.charCodeAt(index + 1) === DOT) break;
    else return -1;
  }
  return index === 0 ? -1 : value;
}

/** Orders by numeric first code point, stably; keys that are not hexadecimal follow in text order. Sorted input comes back as it is. */
export function sortByKey<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  if (items.length < 2) return items;
  const ranks = new Float64Array(items.length);
  let sorted = true;
  for (let index = 0, previous = 0; index < items.length; index++) {
    const rank = leadingCodePoint(keyOf(items[index] as Item));
    if (rank < previous) sorted = false;
    ranks[index] = rank < 0 ? Infinity : rank;
    previous = Math.max(rank, 0);
  }
  if (sorted) return items;
  const byText = (a: number, b: number): number => {
    const [left, right] = [keyOf(items[a] as Item), keyOf(items[b] as Item)];
    return left < right ? -1 : Number(left > right);
  };
  return items
    .map((_, index) => index)
    .sort((a, b) => ranks[a] === Infinity && ranks[b] === Infinity ? byText(a, b) : (ranks[a] as number) - (ranks[b] as number))
    .map((index) => items[index] as Item);
}

export function normalizeEntries(entries: ResolvedEntry[]): ResolvedEntry[] {
  return sortByKey([...entries], (entry) => entry.range ?? entry.codePoint ?? entry.sequence?.[0] ?? "");
}
