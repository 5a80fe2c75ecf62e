import type { PropertyJson, ResolvedEntry } from "../../../../runtime/src/pipeline/data.js";
import { parseHex } from "./code-points.js";

export interface Span {
  first: number;
  last: number;
  value: string;
}

/** A property output, ready to be asked about code points. */
export interface Property {
  name: string;
  listed: Span[];
  /** Later ones override earlier ones. */
  defaults: Span[];
  /** The entries that are not about single code points: sequences and names. */
  keyed: { key: string; value: string }[];
}

function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueText).join("; ");
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

function spanOf({ codePoint, range, sequence, value }: ResolvedEntry): Span | undefined {
  const ends =
    typeof range === "string" ? range.split("..") : [codePoint ?? (sequence?.length === 1 ? sequence[0] : undefined)];
  const first = parseHex(ends[0]);
  const last = parseHex(ends.at(-1));
  return first === undefined || last === undefined ? undefined : { first, last, value: valueText(value) };
}

function objectsOf<T>(list: T[] | undefined): T[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === "object" && item !== null) : [];
}

/** Gives nothing for an output that is not shaped like a `PropertyJson`. */
export function parseProperty(text: string): Property | undefined {
  const json = JSON.parse(text) as Partial<PropertyJson> | null;
  if (typeof json?.property !== "string" || !Array.isArray(json.entries)) return undefined;
  const defaults = objectsOf(json.defaults).flatMap((range) => spanOf(range) ?? []);
  const property: Property = { name: json.property, listed: [], defaults, keyed: [] };
  for (const entry of objectsOf(json.entries)) {
    const span = spanOf(entry);
    const key = entry.sequence ?? entry.codePoint ?? entry.range ?? [];
    if (span) property.listed.push(span);
    else property.keyed.push({ key: [key].flat().join(" "), value: valueText(entry.value) });
  }
  return property;
}

export interface Value {
  /** A code point may be listed more than once. */
  values: string[];
  isDefault: boolean;
}

export function valueAt({ listed, defaults }: Property, codePoint: number): Value | undefined {
  const covers = ({ first, last }: Span): boolean => first <= codePoint && codePoint <= last;
  const values = listed.filter(covers).map(({ value }) => value);
  if (values.length > 0) return { values, isDefault: false };
  const fallback = defaults.findLast(covers);
  return fallback && { values: [fallback.value], isDefault: true };
}

function valuesText(values: string[]): string {
  return values.map((value) => value || '""').join(" | ");
}

export function describeValue(value: Value | undefined): string {
  return value ? `${valuesText(value.values)}${value.isDefault ? " (default)" : ""}` : "—";
}
