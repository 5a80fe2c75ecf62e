import { distinct, getOrAdd } from "../collections.js";
import { CODE_POINT_COUNT } from "./code-points.js";
import { type Property, type Span, type Value, valueAt } from "./property.js";

export interface Difference {
  before?: Value;
  after?: Value;
}

export interface RangeDifference extends Difference {
  first: number;
  last: number;
}

export interface KeyDifference extends Difference {
  key: string;
}

/** The order of repeated entries does not count, nor whether a value is listed or a default. */
function identity(value: Value | undefined): string {
  return JSON.stringify(value && distinct(value.values).sort()) ?? "";
}

/** Reads values at ascending code points, looking only at the entries that are open there. */
function sweep(property: Property): (codePoint: number) => Value | undefined {
  const waiting = property.listed.toSorted((a, b) => a.first - b.first).reverse();
  let listed: Span[] = [];
  return (codePoint) => {
    while (waiting.length > 0 && waiting.at(-1)!.first <= codePoint) listed.push(waiting.pop()!);
    listed = listed.filter(({ last }) => last >= codePoint);
    return valueAt({ ...property, listed }, codePoint);
  };
}

/** The code points whose values differ, however each side cuts its ranges. */
export function rangeDifferences(a: Property, b: Property): RangeDifference[] {
  const spans = [a.listed, a.defaults, b.listed, b.defaults].flat();
  const edges = Uint32Array.from(
    new Set([CODE_POINT_COUNT, ...spans.flatMap(({ first, last }) => [first, last + 1])]),
  ).sort();
  const [valueInA, valueInB] = [sweep(a), sweep(b)];
  const differences: RangeDifference[] = [];
  for (let index = 0; index + 1 < edges.length; index++) {
    const [first, last] = [edges[index]!, edges[index + 1]! - 1];
    const [before, after] = [valueInA(first), valueInB(first)];
    if (identity(before) === identity(after)) continue;
    const open = differences.at(-1);
    if (open?.last === first - 1 && JSON.stringify([open.before, open.after]) === JSON.stringify([before, after]))
      open.last = last;
    else differences.push({ first, last, before, after });
  }
  return differences;
}

export function keyDifferences(a: Property, b: Property): KeyDifference[] {
  const byKey = new Map<string, KeyDifference>();
  for (const [side, { keyed }] of [
    ["before", a],
    ["after", b],
  ] as const) {
    for (const { key, value } of keyed)
      (getOrAdd(byKey, key, () => ({ key }))[side] ??= { values: [], isDefault: false }).values.push(value);
  }
  return [...byKey.values()].filter(({ before, after }) => identity(before) !== identity(after));
}
