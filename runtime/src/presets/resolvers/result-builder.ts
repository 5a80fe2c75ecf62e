import type { ResolveContext } from "../../pipeline/contexts.js";
import type { DefaultRange, ParsedRow, PropertyJson, ResolvedEntry } from "../../pipeline/data.js";

/** A resolver that gives property results. */
export type PropertyResolver = (ctx: ResolveContext<never>, rows: AsyncIterable<ParsedRow>) => Promise<PropertyJson[]>;

type Property = string | undefined;

function toEntry(row: ParsedRow, value: string | string[]): ResolvedEntry {
  if (row.kind === "range" && row.start && row.end) return { range: `${row.start}..${row.end}`, value };
  if (row.kind === "sequence" && row.sequence) return { sequence: row.sequence, value };
  return row.codePoint ? { codePoint: row.codePoint, value } : { value };
}

/** Gathers the rows of one result. */
export class ResultBuilder {
  readonly #entries: ResolvedEntry[] = [];
  /** Where each run of one property begins in the entries. */
  readonly #runs: { property: Property; from: number }[] = [];
  #hasArrays = false;
  /** `002B; Math` has the property as its value, and so says which it is already. */
  #valuesNameProperties = true;

  /** A row with no value gives no entry. */
  add(row: ParsedRow): void {
    const { property, value } = row;
    if (value === undefined) return;
    const run = this.#runs.at(-1);
    if (!run || run.property !== property) this.#runs.push({ property, from: this.#entries.length });
    this.#hasArrays ||= Array.isArray(value);
    this.#valuesNameProperties &&= value === property;
    this.#entries.push(toEntry(row, value));
  }

  /** The entries of each property, in order of first appearance. */
  #byProperty(): Map<Property, ResolvedEntry[]> {
    if (this.#runs.length <= 1) return new Map([[this.#runs[0]?.property, this.#entries]]);
    const byProperty = new Map<Property, ResolvedEntry[]>();
    for (const [index, { property, from }] of this.#runs.entries()) {
      const entries = byProperty.get(property) ?? [];
      byProperty.set(property, entries);
      for (const entry of this.#entries.slice(from, this.#runs[index + 1]?.from)) entries.push(entry);
    }
    return byProperty;
  }

  /** Call it once, after the last row. */
  build(ctx: ResolveContext<never>, name: string, includeDefaults: boolean): PropertyJson {
    const byProperty = this.#byProperty();
    const defaults = includeDefaults ? defaultsOf(ctx, byProperty) : [];
    if (byProperty.size > 1 && !this.#valuesNameProperties) nameProperties(byProperty);
    if (this.#hasArrays) {
      for (const entry of this.#entries) wrapValue(entry);
    }
    const entries = ctx.normalizeEntries(this.#entries);
    const result: PropertyJson = { version: ctx.version, property: name, file: ctx.file.name, entries };
    if (defaults.length > 0) result.defaults = defaults;
    return result;
  }
}

/** Beside `["F8BD", "F7EE"]`, the `[0]` of `"F8BD"` would be a letter. */
function wrapValue(entry: ResolvedEntry): void {
  if (typeof entry.value === "string") entry.value = [entry.value];
}

function nameProperties(byProperty: Map<Property, ResolvedEntry[]>): void {
  for (const [property, entries] of byProperty) {
    if (property === undefined) continue;
    for (const entry of entries) entry.property = property;
  }
}

function defaultsOf(ctx: ResolveContext<never>, byProperty: Map<Property, ResolvedEntry[]>): DefaultRange[] {
  const defaults: DefaultRange[] = [];
  for (const [property, entries] of byProperty) {
    // A context that a test has made by hand may lack it.
    for (const { range, value } of ctx.getDefaultsFor?.(entries, property) ?? []) {
      defaults.push(byProperty.size > 1 && property !== undefined ? { range, property, value } : { range, value });
    }
  }
  return defaults;
}
