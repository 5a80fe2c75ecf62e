import type { DefaultRange, ParsedRow, ResolvedEntry } from "../pipeline/data.js";
import { Coverage } from "./coverage.js";
import { hexValue } from "./hex.js";

type Value = string | string[];

/** How many rows are noted, so that a stream of any size can pass: before a file has shown a default, and in all. */
const MAX_BEFORE_DEFAULT = 10_000;
const MAX_LISTINGS = 0x110000;

interface Bounds {
  first: number;
  last: number;
}

/** What a data line said, kept apart from its row, which a transform may change. */
interface Listing extends Bounds {
  property: string | undefined;
  value: string;
}

function asText(value: Value): string {
  return typeof value === "string" ? value : value.join(";");
}

function boundsOf(key: string): Bounds {
  const dots = key.indexOf("..");
  if (dots < 0) return { first: hexValue(key), last: hexValue(key) };
  return { first: hexValue(key, dots), last: hexValue(key.slice(dots + 2)) };
}

/**
 * The `@missing` lines of one reading of a file, and what they are the default to.
 * A default speaks of "every code point that is not listed", so it is true only beside the rows that the file lists.
 */
export class FileDefaults {
  /** In file order. Later ones override earlier ones. */
  readonly declared: DefaultRange[] = [];
  /** Until the file has been read to its end, more may follow. */
  isComplete = false;
  readonly #listings: Listing[] = [];
  /** The properties that had rows past a limit. */
  readonly #unnoted = new Set<string | undefined>();

  /** Notes a row as the parser gave it. */
  list({ codePoint, start, end, property, value }: ParsedRow): void {
    if (this.#listings.length >= (this.declared.length > 0 ? MAX_LISTINGS : MAX_BEFORE_DEFAULT)) {
      this.#unnoted.add(property);
      return;
    }
    const first = hexValue(start ?? codePoint ?? "");
    if (Number.isNaN(first) || value === undefined) return;
    this.#listings.push({ first, last: end === undefined ? first : hexValue(end), property, value: asText(value) });
  }

  #declares(property: string | undefined): boolean {
    return this.declared.some((line) => line.property === property);
  }

  /** Whether some line of the file gave code points this value. */
  lists(value: string): boolean {
    return this.#listings.some((listing) => listing.value === value);
  }

  /** The defaults of one property, if they are still true beside these entries of it. They stand or fall together. */
  trueOf(entries: readonly ResolvedEntry[], name: string | undefined): DefaultRange[] {
    // Where the lines name no property the file has one, whatever a transform or a resolver calls it.
    const property = this.#listings[0]?.property === undefined && !this.#declares(name) ? undefined : name;
    const defaults = structuredClone(this.declared.filter((line) => line.property === property));
    if (defaults.length === 0 || !this.isComplete) return [];
    if (this.#unnoted.has(property)) {
      throw new Error(
        `An @missing line can be held against ${MAX_LISTINGS} rows, of which ${MAX_BEFORE_DEFAULT} may come before it. ` +
          "Move it above the rows, or use includeDefaults: false.",
      );
    }

    const byValue = coverageByValue(entries);
    const listings = this.#listings.filter((listing) => listing.property === property);
    const changed = listings.filter(({ first, last, value }) => !byValue.get(value)?.includes(first, last));
    if (changed.length === 0) return defaults;

    const stated = Coverage.union(byValue.values());
    const rewritten = new Set<string>();
    for (const listing of changed) {
      if (stated.includes(listing.first, listing.last)) rewritten.add(listing.value);
      else if (!followsFrom(defaults, listing)) return [];
    }
    if (rewritten.size === 0) return defaults;

    // Once values are being rewritten, only rows that kept a spelling show that it still stands.
    const kept = new Set(listings.map(({ value }) => value).filter((value) => byValue.has(value)));
    const stands = (value: string): boolean => kept.has(value) && !rewritten.has(value);
    return defaults.every(({ value }) => stands(asText(value))) ? defaults : [];
  }
}

function coverageByValue(entries: readonly ResolvedEntry[]): Map<string, Coverage> {
  const byValue = new Map<string, Coverage>();
  for (const entry of entries) {
    const { first, last } = boundsOf(entry.range ?? entry.codePoint ?? "");
    if (Number.isNaN(first + last)) continue;
    // A transform of the user's may have made it a number, or anything else.
    const value = Array.isArray(entry.value) ? asText(entry.value) : entry.value;
    let coverage = byValue.get(value);
    if (!coverage) byValue.set(value, (coverage = new Coverage()));
    coverage.add(first, last);
  }
  return byValue;
}

/** Whether the defaults say what a dropped line said. */
function followsFrom(defaults: readonly DefaultRange[], listing: Listing): boolean {
  for (const { range, value } of defaults.toReversed()) {
    const { first, last } = boundsOf(range);
    if (last < listing.first || first > listing.last) continue;
    if (asText(value) !== listing.value) return false;
    if (first <= listing.first && last >= listing.last) return true;
  }
  // No default reaches the rest of it, so none is false there.
  return true;
}
