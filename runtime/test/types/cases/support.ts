import type { ParsedRow, PipelineTransformDefinition } from "@ucdjs/pipeline-core";
import { always } from "@ucdjs/pipeline-core";
import { standardParser } from "@ucdjs/pipeline-presets";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** `typeOf(value).is<Type>()` compiles only when that is exactly its type, so `any` does not pass. */
export declare function typeOf<Actual>(...value: [] | [Actual]): {
  is: <Expected>(...mismatch: Same<Actual, Expected> extends true ? [] : [Actual]) => void;
};

export const base = { filter: always(), parser: standardParser };

export declare const toCount: PipelineTransformDefinition<ParsedRow, { count: number }>;
export declare const toText: PipelineTransformDefinition<{ count: number }, string>;
