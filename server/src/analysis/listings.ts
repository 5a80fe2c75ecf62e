/** The files of one source for one version, as far as the server can tell without a run. */
import type { FileContext, PipelineLogger } from "../../../runtime/src/pipeline/index.js";
import { createFileContext } from "../../../runtime/src/pipeline/file-context.js";
import type { ListedFile } from "../../../runtime/src/rules/routing.js";
import { locateVersion } from "../../../runtime/src/sources/directory.js";
import type { DataFolder } from "../data/data-folder.js";
import type { DiskData } from "../data/disk-data.js";
import type { FileModel, Pipeline, Source } from "./model/model.js";

export interface KnownFile extends ListedFile {
  source: { id: string };
  /** Where it can be read. */
  folder?: DataFolder;
  /** The text of a memory source's file. */
  content?: string;
}

export interface Listing {
  source: Source;
  version: string;
  /**
   * `exact`: what a run would list. `published`: what the publisher is expected to give. `last-run`: what a run did list.
   * `assumed`: the folder that the source reads unless something overrides its path. The rest have no files.
   */
  basis: "exact" | "published" | "last-run" | "assumed" | "pending" | "unlisted";
  files: KnownFile[];
  /** Whether the source has no other files, on that basis. */
  complete: boolean;
  folder?: DataFolder;
}

const SILENT: PipelineLogger = { debug() {}, info() {}, warn() {}, error() {} };

const locationsByModel = new WeakMap<FileModel, string[]>();

export function knownFile(source: Source, file: FileContext, origin?: Partial<KnownFile>): KnownFile {
  return { file, logger: SILENT, source: { id: source.id ?? "" }, ...origin };
}

export function unlisted(source: Source, version: string): Listing {
  return { source, version, basis: "unlisted", files: [], complete: false };
}

export function listMemory(source: Source, version: string): Listing {
  const files = (source.files?.get(version) ?? []).map(({ file, content }) => knownFile(source, file, { content }));
  return { source, version, basis: "exact", files, complete: true };
}

export function listDirectory(data: DiskData, { project }: Pipeline, source: Source, version: string): Listing {
  const { path, isAssumed } = source.directory!;
  const folder = data.folder(locateVersion(project, path.text, version));
  if (!folder) return { ...unlisted(source, version), basis: "pending" };
  if (folder.contents.state !== "listed") return { ...unlisted(source, version), folder };
  const files = folder.contents.paths.map((listed) =>
    knownFile(source, createFileContext(version, listed), { folder }),
  );
  return { source, version, basis: isAssumed ? "assumed" : "exact", files, complete: true, folder };
}

/** The folders and zips that a pipeline file's sources read. */
export function locationsOf(model: FileModel): string[] {
  if (!locationsByModel.has(model)) {
    const locations = model.pipelines.flatMap(({ project, sources, versions = [] }) =>
      sources.flatMap(({ directory }) =>
        directory ? versions.map(({ text }) => locateVersion(project, directory.path.text, text)) : [],
      ),
    );
    locationsByModel.set(model, locations);
  }
  return locationsByModel.get(model)!;
}
