import { occurrencesAt, sameIds, spanOf, uniqueSpans } from "../analysis/occurrences.js";
import type { PipelineIndex } from "../analysis/pipeline-index.js";
import type { Span } from "../project/span.js";

/** Where the id under the cursor is declared. For an implicit id, that is the output, route or pipeline that implies it. */
export function definition(index: PipelineIndex, file: string, offset: number): Span[] {
  const declarations = sameIds(index, occurrencesAt(index, file, offset)).filter(({ slot }) => slot === "id");
  return uniqueSpans(
    declarations.map(
      (declared) =>
        spanOf(declared) ??
        declared.output?.span ??
        declared.route?.id.sites[0] ??
        declared.route?.span ??
        declared.pipeline?.span,
    ),
  );
}
