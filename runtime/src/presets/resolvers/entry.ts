import type { ResolveContext } from "../../pipeline/contexts.js";
import type { ParsedRow, PropertyJson, ResolvedEntry } from "../../pipeline/data.js";
import type { DeclaredDefault } from "../defaults.js";

/** A resolver that gives property results. */
export type PropertyResolver = (ctx: ResolveContext<never>, rows: AsyncIterable<ParsedRow>) => Promise<PropertyJson[]>;

export function toEntry(row: ParsedRow, value: string | string[]): ResolvedEntry {
  if (row.kind === "range" && row.start && row.end) return { range: `${row.start}..${row.end}`, value };
  if (row.kind === "sequence" && row.sequence) return { sequence: row.sequence, value };
  return row.codePoint ? { codePoint: row.codePoint, value } : { value };
}

export function toResult(
  ctx: ResolveContext<never>,
  property: string,
  entries: ResolvedEntry[],
  defaults: readonly DeclaredDefault[],
): PropertyJson {
  const result: PropertyJson = {
    version: ctx.version,
    property,
    file: ctx.file.name,
    entries: ctx.normalizeEntries(entries),
  };
  if (defaults.length > 0) result.defaults = defaults.map(({ range, value }) => ({ range, value }));
  return result;
}
