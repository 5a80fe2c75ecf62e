import picomatch from "picomatch";
import type { FilterContext } from "./contexts.js";
import type { FileVerdict, PipelineFilter } from "./filter.js";
import { describeCall, factsOf, judgeFile, readsRows, withFacts } from "./filter.js";

function fileFilter(name: string, args: readonly unknown[], filter: PipelineFilter): PipelineFilter {
  return withFacts(filter, { description: describeCall(name, args), readsRows: false });
}

/** `search` ignores `lastIndex`, which would make a `g` expression fail every other time. */
export function matchesText(pattern: string | RegExp, text: string): boolean {
  return typeof pattern === "string" ? text === pattern : text.search(pattern) >= 0;
}

/** Files with exactly this name, in any folder. */
export function byName(name: string): PipelineFilter {
  return fileFilter("byName", [name], (ctx) => ctx.file.name === name);
}

/** Files whose path starts with this folder; `"ucd"` for those at the top. */
export function byDir(dir: string): PipelineFilter {
  return fileFilter("byDir", [dir], (ctx) => ctx.file.dir === dir);
}

/** Files with this extension. The dot is optional; `""` is for files that have none. */
export function byExt(ext: string): PipelineFilter {
  const dotted = ext === "" || ext.startsWith(".") ? ext : `.${ext}`;
  return fileFilter("byExt", [dotted], (ctx) => ctx.file.ext === dotted);
}

/** Files whose path matches a picomatch pattern. */
export function byGlob(pattern: string): PipelineFilter {
  const matches = picomatch(pattern);
  return fileFilter("byGlob", [pattern], (ctx) => matches(ctx.file.path));
}

/** Files with exactly this path, or one that the expression matches. */
export function byPath(path: string | RegExp): PipelineFilter {
  return fileFilter("byPath", [path], (ctx) => matchesText(path, ctx.file.path));
}

/** Files from one of these sources. */
export function bySource(ids: string | readonly string[]): PipelineFilter {
  const wanted = typeof ids === "string" ? [ids] : ids;
  return fileFilter(
    "bySource",
    [wanted.length === 1 ? wanted[0] : wanted],
    (ctx) => !!ctx.source && wanted.includes(ctx.source.id),
  );
}

/** Every file. */
export function always(): PipelineFilter {
  return fileFilter("always", [], () => true);
}

/** No file. */
export function never(): PipelineFilter {
  return fileFilter("never", [], () => false);
}

/** Rows with this `property`, in any file. Combine it with a file filter through `and`. */
export function byProp(property: string | RegExp): PipelineFilter {
  return withFacts(({ row }) => !row || (row.property !== undefined && matchesText(property, row.property)), {
    description: describeCall("byProp", [property]),
    readsRows: true,
    judgeFile: () => undefined,
  });
}

function describeOperand(filter: PipelineFilter): string {
  const facts = factsOf(filter);
  return facts?.compound ? `(${facts.description})` : (facts?.description ?? "<custom>");
}

/** Three-valued logic: a file is kept unless no row of it could pass. */
function combine(
  operands: readonly PipelineFilter[],
  description: string,
  judge: (ctx: FilterContext) => FileVerdict,
  onRow: PipelineFilter,
): PipelineFilter {
  return withFacts((ctx) => (ctx.row ? onRow(ctx) : judge(ctx) !== false), {
    description,
    compound: operands.length > 1,
    readsRows: operands.some(readsRows),
    judgeFile: judge,
  });
}

function judgeUntil(decisive: boolean, filters: readonly PipelineFilter[], ctx: FilterContext): FileVerdict {
  let verdict: FileVerdict = !decisive;
  for (const filter of filters) {
    const own = judgeFile(filter, ctx);
    if (own === decisive) return decisive;
    if (own === undefined) verdict = undefined;
  }
  return verdict;
}

/** What passes all of the filters. */
export function and(...filters: PipelineFilter[]): PipelineFilter {
  const description = filters.map(describeOperand).join(" AND ");
  return combine(
    filters,
    description,
    (ctx) => judgeUntil(false, filters, ctx),
    (ctx) => filters.every((filter) => filter(ctx)),
  );
}

/** What passes any of the filters. */
export function or(...filters: PipelineFilter[]): PipelineFilter {
  const description = filters.map(describeOperand).join(" OR ");
  return combine(
    filters,
    description,
    (ctx) => judgeUntil(true, filters, ctx),
    (ctx) => filters.some((filter) => filter(ctx)),
  );
}

/** What does not pass the filter. */
export function not(filter: PipelineFilter): PipelineFilter {
  const judge = (ctx: FilterContext): FileVerdict => {
    const verdict = judgeFile(filter, ctx);
    return verdict === undefined ? undefined : !verdict;
  };
  return combine([filter], `NOT ${describeOperand(filter)}`, judge, (ctx) => !filter(ctx));
}
