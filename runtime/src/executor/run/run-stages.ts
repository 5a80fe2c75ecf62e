import { mapBatches } from "../../rows/batches.js";
import type { ParserNotes, PipelineLogger, ResolveContext } from "../../pipeline/contexts.js";
import type { DefaultRange, ParsedRow, SourceFileContext } from "../../pipeline/data.js";
import { normalizeEntries } from "../../rows/entries.js";
import { readsRows } from "../../pipeline/filter.js";
import { isComment } from "../../rows/lines.js";
import type { AnyPipelineRouteDefinition } from "../../pipeline/route.js";
import { applyTransforms } from "../../pipeline/transform.js";
import type { FileReader } from "./file-reader.js";

export interface StageInput {
  version: string;
  file: SourceFileContext;
  logger: PipelineLogger;
  reader: Pick<FileReader, "content" | "lines">;
  getRouteData: (routeId: string) => readonly unknown[];
  /** Adds a warning about this job to the run. Without it, warnings go to the log. */
  warn?: (message: string) => void;
}

export type Stages = Pick<AnyPipelineRouteDefinition, "filter" | "parser" | "transforms" | "resolver">;

const now = (): string => new Date().toISOString();

function declaredDefaults({ defaults }: ParserNotes): DefaultRange[] {
  if (defaults && !defaults.isComplete) {
    throw new Error(
      "getDefaults() was called before the last row was read. An @missing line can be anywhere in a file.",
    );
  }
  return structuredClone(defaults?.declared ?? []);
}

/** Takes one file through a route's parser, row filter, transforms and resolver. */
export async function runStages(
  route: Stages,
  { version, file, logger, reader, getRouteData }: StageInput,
): Promise<unknown[]> {
  const notes: ParserNotes = {};
  let rows: AsyncIterable<ParsedRow> = route.parser({
    file,
    logger,
    readContent: () => reader.content(),
    readLines: () => reader.lines(),
    isComment,
    notes,
  });
  if (readsRows(route.filter)) {
    const isKept = ({ property }: ParsedRow): boolean =>
      route.filter({ file, logger, source: file.source, row: { property } });
    rows = mapBatches(rows, (batch) => batch.filter(isKept));
  }
  const ctx = {
    version,
    file,
    logger,
    getRouteData,
    normalizeEntries,
    now,
    getDefaults: () => declaredDefaults(notes),
    getDefaultsFor: (entries, property) => structuredClone(notes.defaults?.trueOf(entries, property) ?? []),
  } as ResolveContext;
  const returned: unknown = await route.resolver(
    ctx,
    applyTransforms({ version, file, logger }, rows, route.transforms ?? []),
  );
  return Array.isArray(returned) ? returned : [returned];
}
