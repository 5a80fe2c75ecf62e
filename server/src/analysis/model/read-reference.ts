import { ADDED_TO_OPTIONS } from "../../../../runtime/src/rules/api-calls.js";
import { propertyOf } from "../evaluator/properties.js";
import { exactText } from "../evaluator/strings.js";
import { isNullish, optionsOf, type Value } from "../evaluator/values.js";
import type { Placement, Reference } from "./model.js";
import { optionalText, textOf } from "./texts.js";

export function isReference(value: Value): boolean {
  return (
    exactText(propertyOf(value, "kind")) === ADDED_TO_OPTIONS.pipelineOutputSource.kind &&
    !isNullish(propertyOf(value, "pipelineId"))
  );
}

export function readReference(value: Value, placement: Placement): Reference {
  return {
    pipelineId: textOf(propertyOf(value, "pipelineId")),
    outputId: optionalText(propertyOf(value, "outputId")),
    certain: value.kind === "object" && (value.made?.certain ?? true),
    placement,
    mentions: [],
  };
}

/** For ids such as `flag ? "a" : "b"`: a reference for each literal, so that a rename finds it. */
export function alternativeReferences(value: Value, placement: Placement): Reference[] {
  const [pipelineIds, outputIds] = [
    optionsOf(propertyOf(value, "pipelineId")),
    optionsOf(propertyOf(value, "outputId")),
  ];
  if (pipelineIds.length * outputIds.length === 1) return [];
  return pipelineIds.flatMap((pipelineId) =>
    outputIds.map((outputId) => ({
      pipelineId: textOf(pipelineId),
      outputId: optionalText(outputId),
      certain: false,
      placement,
      mentions: [],
    })),
  );
}
