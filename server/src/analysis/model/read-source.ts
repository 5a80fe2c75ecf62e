import { createFileContext } from "../../../../runtime/src/pipeline/file-context.js";
import type { FileContext } from "../../../../runtime/src/pipeline/index.js";
import { implicitSourceId } from "../../../../runtime/src/rules/ids.js";
import { propertyOf } from "../evaluator/properties.js";
import { exactText } from "../evaluator/strings.js";
import { isNullish, UNDEFINED, type Value } from "../evaluator/values.js";
import type { Reference, Source } from "./model.js";
import { readOptionalFilter } from "./read-filter.js";
import { known, optionalText, shown } from "./texts.js";

const DEFAULT_IDS = new Map([
  ["createMemorySource", "memory"],
  ["createDirectorySource", "directory"],
  ["createHttpSource", "http"],
  ["createUnicodeOrgSource", "unicode-org"],
]);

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
