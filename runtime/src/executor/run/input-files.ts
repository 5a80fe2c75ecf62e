import type { FilterContext, PipelineLogger } from "../../pipeline/contexts.js";
import type { FileContext, SourceFileContext } from "../../pipeline/data.js";
import { createFileContext } from "../../pipeline/file-context.js";
import type {
  PipelineSourceDefinition,
  SourceBackend,
  SourceRunContext,
  TreeBackend,
  TreeBackendEntry,
} from "../../pipeline/source.js";
import { mergeListings, type SourceListing } from "../../rules/routing.js";
import { RunError } from "../problems.js";

/** A listed file. It doubles as the context that filters judge it by. */
export interface InputFile extends FilterContext {
  source: { id: string };
  backend: SourceBackend;
}

/** Lists the sources side by side and merges them. */
export async function listInputFiles(
  sources: readonly PipelineSourceDefinition[],
  version: string,
  run: SourceRunContext,
  logger: PipelineLogger,
): Promise<InputFile[]> {
  const listings = await Promise.allSettled(sources.map((source) => listSource(source, version, run, logger)));
  return mergeListings(
    listings.map((listing) => {
      if (listing.status === "rejected") throw listing.reason;
      return listing.value;
    }),
  );
}

async function listSource(
  definition: PipelineSourceDefinition,
  version: string,
  run: SourceRunContext,
  logger: PipelineLogger,
): Promise<SourceListing<InputFile>> {
  const { id, includes, excludes } = definition;
  const backend = asSourceBackend(definition);
  const listed = await backend.listFiles(version, run);
  if (!Array.isArray(listed) || listed.some((file) => typeof file?.path !== "string")) {
    throw new RunError(`Source "${id}" must list an array of files, each with a "path".`);
  }
  const source = { id };
  const files = listed.map((file): InputFile => ({ file: completed(file, version), logger, source, backend }));
  return { files, includes, excludes };
}

/** An untyped backend may list little more than a path. */
function completed(file: FileContext, version: string): FileContext {
  const isComplete =
    file.version !== undefined && file.dir !== undefined && file.name !== undefined && file.ext !== undefined;
  return isComplete ? file : { ...createFileContext(version, file.path), ...file };
}

/** The copy that one job's stages share. Built-in stages tell jobs apart by it. */
export function fileForJob({ file: { version, path, dir, name, ext }, source }: InputFile): SourceFileContext {
  return { version, path, dir, name, ext, source };
}

function asSourceBackend({ id, backend }: PipelineSourceDefinition): SourceBackend {
  const shape = backend as Partial<SourceBackend & TreeBackend> | undefined;
  if (shape?.listFiles && shape.readFile) return backend as SourceBackend;
  if (!shape?.list || !shape.read)
    throw new RunError(`The backend of source "${id}" needs "listFiles" and "readFile", or "list" and "read".`);
  const tree = backend as TreeBackend;
  return {
    listFiles: async (version) =>
      filePaths(await tree.list(version, { recursive: true })).map((listed) => {
        const path = listed.replace(/^\//, "");
        return createFileContext(version, path.startsWith(`${version}/`) ? path.slice(version.length + 1) : path);
      }),
    readFile: (file) => tree.read(`${file.version}/${file.path}`),
  };
}

function filePaths(entries: readonly TreeBackendEntry[]): string[] {
  return entries.flatMap((entry) => (entry.type === "directory" ? filePaths(entry.children ?? []) : entry.path));
}
