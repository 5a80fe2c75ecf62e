import { createFileContext } from "../../../../runtime/src/pipeline/file-context.js";
import type { FileContext } from "../../../../runtime/src/pipeline/index.js";
import { implicitSourceId } from "../../../../runtime/src/rules/ids.js";
import { propertyOf } from "../evaluator/properties.js";
import { exactText } from "../evaluator/strings.js";
import { isNullish, optionsOf, UNDEFINED, type Value } from "../evaluator/values.js";
import type { Placement, Reference, Source } from "./model.js";
import { readOptionalFilter } from "./read-filter.js";
import { known, optionalText, shown, textOf } from "./texts.js";

const DEFAULT_IDS = new Map([
  ["createMemorySource", "memory"],
  ["createDirectorySource", "directory"],
  ["createHttpSource", "http"],
  ["createUnicodeOrgSource", "unicode-org"],
]);

export function isReference(value: Value): boolean {
  return exactText(propertyOf(value, "kind")) === "pipeline-output" && !isNullish(propertyOf(value, "pipelineId"));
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

export function readSource(value: Value, consumes: Reference | undefined): Source {
  const made = value.kind === "object" ? value.made : undefined;
  const span = made?.span ?? (value.kind === "object" ? value.span : undefined);
  const defaultId = made && DEFAULT_IDS.get(made.name);
  if (made && defaultId) {
    const [options = UNDEFINED] = made.args;
    const given = options.kind === "object" ? propertyOf(options, "id") : options;
    const id = isNullish(given) ? defaultId : exactText(given);
    return {
      id,
      label: id ?? defaultId,
      span,
      files: made.name === "createMemorySource" ? memoryFiles(options) : undefined,
    };
  }
  const idText = optionalText(propertyOf(value, "id"));
  const implicitId =
    consumes && implicitSourceId(shown(consumes.pipelineId), consumes.outputId && shown(consumes.outputId));
  const backend = propertyOf(value, "backend");
  return {
    id: known(idText),
    label: idText ? shown(idText) : (implicitId ?? "source"),
    span,
    consumes,
    files:
      backend.kind === "object" && backend.made?.name === "createMemoryBackend"
        ? memoryFiles(backend.made.args[0])
        : undefined,
    includes: readOptionalFilter(propertyOf(value, "includes")),
    excludes: readOptionalFilter(propertyOf(value, "excludes")),
  };
}

function memoryFiles(options: Value | undefined): Map<string, FileContext[]> | undefined {
  const byVersion = propertyOf(options, "files");
  if (byVersion.kind !== "object" || byVersion.rest) return undefined;
  const files = new Map<string, FileContext[]>();
  for (const [version, list] of byVersion.props) {
    if (list.kind !== "array" || !list.exact) return undefined;
    const contexts = list.items.flatMap((item) => memoryFile(version, item) ?? []);
    if (contexts.length < list.items.length) return undefined;
    files.set(version, contexts);
  }
  return files;
}

function memoryFile(version: string, item: Value): FileContext | undefined {
  const path = exactText(propertyOf(item, "path"));
  const dir = optionalText(propertyOf(item, "dir"));
  if (path === undefined || dir?.exact === false) return undefined;
  const file = createFileContext(version, path);
  return dir?.text ? { ...file, dir: dir.text } : file;
}
