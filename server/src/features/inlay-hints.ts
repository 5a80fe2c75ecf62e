import { printableLine } from "../../../runtime/src/text/printable.js";
import { expectedPaths, listPublished, outputUses, type OutputUse } from "../analysis/output-paths.js";
import { uniqueBy, type Span } from "../project/span.js";
import type { FeatureContext } from "./context.js";

export interface InlayHint {
  /** The hint follows it. */
  span: Span;
  label: string;
}

/** The first concrete path after each `path` within `range`. */
export async function inlayHints(context: FeatureContext, range: Span): Promise<InlayHint[]> {
  const uses = context.index
    .pipelinesReading(range.file)
    .filter(({ status }) => status !== "loose")
    .flatMap(outputUses);
  const placed = uses.flatMap((use) => {
    const { path } = use.output;
    const span =
      path.kind === "template" ? path.template.sites.at(-1) : path.kind === "function" ? path.span : undefined;
    return span?.file === range.file && span.end >= range.start && span.start <= range.end ? [{ use, span }] : [];
  });
  const hints: InlayHint[] = [];
  // One at a time, since each function needs a process.
  for (const { use, span } of uniqueBy(placed, ({ span }) => span.end)) {
    const path = await firstPath(context, use);
    if (path !== undefined) hints.push({ span, label: `→ ${printableLine(path)}` });
  }
  return hints;
}

async function firstPath({ index, functionPaths }: FeatureContext, use: OutputUse): Promise<string | undefined> {
  const { path } = use.output;
  if (path.kind !== "template") {
    const preview = await functionPaths.preview(use);
    return "paths" in preview ? preview.paths[0]?.path : undefined;
  }
  const first = expectedPaths(use, listPublished(index))[0]?.path;
  // A hint that repeats the literal says nothing.
  return first === path.template.text ? undefined : first;
}
