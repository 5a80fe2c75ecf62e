import { mapBatches } from "../rows/batches.js";
import type { ParsedRow, SourceFileContext } from "../pipeline/data.js";
import type { PipelineFilter } from "../pipeline/filter.js";
import { matchesText } from "../pipeline/filters.js";
import { type RowTransform } from "../transforms/row-transform.js";

/** Options of {@link createRowFilter}. A row must meet all that are given. */
export interface RowFilterOptions {
  property?: string | RegExp;
  /** An array value is joined with `,` first. */
  value?: string | RegExp;
  kind?: ParsedRow["kind"] | readonly ParsedRow["kind"][];
}

function meets(pattern: string | RegExp | undefined, field: string | string[] | undefined): boolean {
  return (
    pattern === undefined ||
    (field !== undefined && matchesText(pattern, Array.isArray(field) ? field.join(",") : field))
  );
}

/** A transform that keeps the rows with a property, value or kind. */
export function createRowFilter({ property, value, kind }: RowFilterOptions = {}): RowTransform {
  const kinds = typeof kind === "string" ? [kind] : kind;
  const keeps = (row: ParsedRow): boolean =>
    meets(property, row.property) && meets(value, row.value) && (kinds?.includes(row.kind) ?? true);
  return { id: "row-filter", fn: (_ctx, rows) => mapBatches(rows, (batch) => batch.filter(keeps)) };
}

/** A transform that keeps the rows that a filter such as `byProp("Math")` accepts. */
export function createFilterByPipelineFilter(filter: PipelineFilter): RowTransform {
  return {
    id: "filter-by-pipeline-filter",
    fn({ file, logger }, rows) {
      // The executor's files say which source listed them, which `bySource` needs.
      const { source } = file as Partial<SourceFileContext>;
      return mapBatches(rows, (batch) =>
        batch.filter(({ property }) => filter({ file, logger, source, row: { property } })),
      );
    },
  };
}
