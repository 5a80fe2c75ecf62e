import type { FilterContext } from "./contexts.js";

/** Selects files, and then their rows. */
export type PipelineFilter = (ctx: FilterContext) => boolean;

/** `undefined`: it depends on the row. */
export type FileVerdict = boolean | undefined;

/** What is known of a filter without calling it. */
export interface FilterFacts {
  description: string;
  /** Whether the description joins several filters, and needs parentheses inside another. */
  compound?: boolean;
  /** Whether it can tell one row of a file from another. */
  readsRows: boolean;
  /** Its answer before any row is known, where that differs from calling it. */
  judgeFile?: (ctx: FilterContext) => FileVerdict;
}

/** Registered, so that filters made by another copy of this package are understood. */
const FACTS = Symbol.for("ucd-pipelines.filter");

export function withFacts(filter: PipelineFilter, facts: FilterFacts): PipelineFilter {
  return Object.assign(filter, { [FACTS]: facts });
}

export function factsOf(filter: PipelineFilter): FilterFacts | undefined {
  return (filter as { [FACTS]?: FilterFacts })[FACTS];
}

export function judgeFile(filter: PipelineFilter, ctx: FilterContext): FileVerdict {
  const judge = factsOf(filter)?.judgeFile;
  if (judge) return judge(ctx);
  const answer: unknown = filter(ctx);
  if (typeof answer === "boolean") return answer;
  // Both are truthy, so they would select every file.
  if (typeof answer === "function")
    throw new TypeError(
      `A filter returned a function. Was "${filter.name}" meant to be called, as in ${filter.name}(…)?`,
    );
  if (answer instanceof Promise) throw new TypeError("A filter returned a promise. Filters cannot be async.");
  return Boolean(answer);
}

export function readsRows(filter: PipelineFilter): boolean {
  return factsOf(filter)?.readsRows ?? true;
}

export function describeCall(name: string, args: readonly unknown[]): string {
  const shown = args.map((arg) => (typeof arg === "string" || Array.isArray(arg) ? JSON.stringify(arg) : String(arg)));
  return `${name}(${shown.join(", ")})`;
}

/** Makes a filter that describes itself as `name(args)`. */
export function createPipelineFilter(
  caller: { name: string },
  args: readonly unknown[],
  filter: PipelineFilter,
): PipelineFilter {
  return withFacts((ctx) => filter(ctx), {
    readsRows: true,
    ...factsOf(filter),
    description: describeCall(caller.name, args),
    compound: false,
  });
}

/** Readable text for a filter; `undefined` for a plain function. */
export function getFilterDescription(filter: PipelineFilter): string | undefined {
  return factsOf(filter)?.description;
}
