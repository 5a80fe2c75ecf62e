import { sameSpan, type Span } from "../../project/span.js";
import type { Route } from "../model/model.js";
import type { PipelineIndex } from "../pipeline-index.js";

/** The other routes that an edit of `literal` would change, as when a factory or a constant gives them all their outputs. */
export function routesSharing(index: PipelineIndex, route: Route, literal: Span): Route[] {
  const isBuiltFrom = ({ span, outputsSpan, outputs }: Route): boolean =>
    [span, outputsSpan, ...outputs.map((output) => output.span)].some((own) => own && sameSpan(own, literal));
  // Each pipeline file has its own model of a route that it imports.
  const isSame = ({ id, filter }: Route): boolean =>
    id.text === route.id.text && filter.description === route.filter.description;
  return index
    .pipelinesReading(literal.file)
    .flatMap(({ routes }) => routes)
    .filter((other) => isBuiltFrom(other) && !isSame(other));
}
