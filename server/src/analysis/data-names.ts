/** The properties and values that a route's literals name, and what the data has. */
import { isReadable } from "../data/data-file.js";
import type { Fact } from "../data/disk-data.js";
import { VersionProperties, type PropertySummary } from "../data/properties.js";
import { censusOf, type RowCensus } from "../data/rows.js";
import type { KnownFiles } from "./known-files.js";
import type { KnownFile } from "./listings.js";
import type { Pipeline, Route, RowName, UcdName } from "./model/model.js";

/** A row filter on a route that takes a whole folder is not worth parsing it all for. */
const MAX_PARSED_FILES = 25;

export interface NameUse<Name extends RowName | UcdName = RowName | UcdName> {
  pipeline: Pipeline;
  route: Route;
  name: Name;
}

/** The rows of one of a route's files. They are read only when asked for. */
export interface FileRows {
  input: KnownFile;
  census: () => Fact<RowCensus>;
}

export function nameUses(pipeline: Pipeline): NameUse[] {
  return pipeline.routes.flatMap((route) =>
    [...route.rowNames, ...route.ucdNames].map((name) => ({ pipeline, route, name })),
  );
}

export function isOfRows(use: NameUse): use is NameUse<RowName> {
  return "isCheckable" in use.name;
}

/** The route's files that the server can parse, the last version first. `complete` when it has no others. */
export function rowsOf(files: KnownFiles, { pipeline, route }: NameUse): { parsed: FileRows[]; complete: boolean } {
  const { parser } = route;
  if (!parser) return { parsed: [], complete: false };
  const routings = files.routings(pipeline).toReversed();
  const byVersion = routings.map(({ filesOf }) => filesOf.get(route) ?? []);
  const inputs = byVersion.flatMap((routed) => (routed.length > MAX_PARSED_FILES ? [] : routed.filter(isReadable)));
  return {
    parsed: inputs.map((input) => ({ input, census: () => censusOf(files.data, parser, input) })),
    complete: routings.every(({ complete }) => complete) && inputs.length === byVersion.flat().length,
  };
}

/** The versions whose properties the server can read, the last first. `complete` when it can read all, and for sure. */
export function propertiesOf(
  files: KnownFiles,
  pipeline: Pipeline,
): { versions: VersionProperties[]; complete: boolean } {
  const listed = files
    .routings(pipeline)
    .toReversed()
    .map(({ version, complete }) => ({ version, complete, inputs: files.included(pipeline, version) }));
  const isSure = (input: KnownFile): boolean => isReadable(input) && !input.uncertain;
  return {
    versions: listed
      .filter(({ inputs }) => inputs.some(isReadable))
      .map(({ version, inputs }) => new VersionProperties(files.data, version, inputs.filter(isReadable))),
    complete: listed.every(({ complete, inputs }) => complete && inputs.length > 0 && inputs.every(isSure)),
  };
}

/** What the call that holds the name gives, for that name alone. */
export function lookUp(properties: VersionProperties, name: UcdName): Fact<PropertySummary> {
  const { text } = name.text;
  if (name.field === "value") return properties.set(name.property.text, text);
  if (name.method === "sequences") return properties.sequences(text);
  return name.method === "set" && !name.hasValues ? properties.set(text) : properties.property(text);
}
