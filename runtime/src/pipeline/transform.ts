import type { TransformContext } from "./contexts.js";

/** A step between a route's parser and its resolver. */
export interface PipelineTransformDefinition<In = unknown, Out = unknown> {
  id: string;
  fn: (ctx: TransformContext, rows: AsyncIterable<In>) => AsyncIterable<Out>;
}

/** A transform of any row type. */
// oxlint-disable-next-line typescript/no-explicit-any -- `never` would leave the rows of an inline transform unusable
export type AnyTransform = PipelineTransformDefinition<any, any>;

/** `Transforms`, with each required to take what the one before it gives. */
type FittingChain<Row, Transforms> = Transforms extends readonly [
  PipelineTransformDefinition<never, infer Out>,
  ...infer Rest,
]
  ? readonly [PipelineTransformDefinition<Row, Out>, ...FittingChain<Out, Rest>]
  : Transforms extends readonly unknown[]
    ? Transforms
    : never;

/** Adds nothing to a route whose chain fits, and otherwise the type that its `transforms` should have. */
export type ChainCheck<Row, Transforms> =
  Transforms extends FittingChain<Row, Transforms> ? unknown : { transforms?: FittingChain<Row, Transforms> };

/** The row type that comes out of `Transforms` when `Row` goes in. */
export type ChainOutput<Row, Transforms extends readonly AnyTransform[]> = Transforms extends readonly []
  ? Row
  : Transforms extends readonly [...unknown[], PipelineTransformDefinition<never, infer Out>]
    ? Out
    : Transforms[number] extends PipelineTransformDefinition<never, infer Out>
      ? Out
      : never;

/** Declares a transform, for a route's `transforms`. */
export function definePipelineTransform<In, Out>(
  transform: PipelineTransformDefinition<In, Out>,
): PipelineTransformDefinition<In, Out> {
  return transform;
}

/** Passes `rows` through each transform in turn. */
export function applyTransforms<Row, const Transforms extends readonly AnyTransform[]>(
  ctx: TransformContext,
  rows: AsyncIterable<Row>,
  transforms: Transforms,
): AsyncIterable<ChainOutput<Row, Transforms>> {
  let current: AsyncIterable<unknown> = rows;
  for (const transform of transforms) current = transform.fn(ctx, current);
  return current as AsyncIterable<ChainOutput<Row, Transforms>>;
}
