import { BATCH_SIZE, type Batches, fromBatches } from "../rows/batches.js";
import type { ParsedRow } from "../pipeline/data.js";
import type { PipelineTransformDefinition } from "../pipeline/transform.js";

/** A transform whose rows come out in the shape they went in. */
export type RowTransform = PipelineTransformDefinition<ParsedRow, ParsedRow>;

/** The output of a transform that has to see every row before it gives one. `collect` runs when the first row is asked for. */
export function afterCollecting(collect: () => Promise<ParsedRow[]>): AsyncIterable<ParsedRow> {
  return fromBatches(
    (async function* (): Batches<ParsedRow> {
      const rows = await collect();
      for (let start = 0; start < rows.length; start += BATCH_SIZE) yield rows.slice(start, start + BATCH_SIZE);
    })(),
  );
}
