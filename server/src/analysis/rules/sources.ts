import { displayPath } from "../../../../runtime/src/disk/file-identity.js";
import { isInside } from "../../../../runtime/src/rules/projects.js";
import type { DataFolder } from "../../data/data-folder.js";
import type { Problem } from "../../project/problem.js";
import type { KnownFiles } from "../known-files.js";
import type { Pipeline, Source } from "../model/model.js";
import { origin } from "../model/texts.js";
import { report } from "./report.js";

interface VersionFolder {
  version: string;
  folder: DataFolder;
}

export function checkSources(files: KnownFiles, pipeline: Pipeline): Problem[] {
  // A stray file has no project that its paths could start from.
  if (pipeline.partial || pipeline.stray || !pipeline.sourcesExact) return [];
  return pipeline.sources
    .filter(({ directory }) => directory)
    .flatMap((source) => {
      const folders = files.routings(pipeline).flatMap(({ version, listings }) => {
        const folder = listings.find((listing) => listing.source === source)?.folder;
        return folder ? [{ version, folder }] : [];
      });
      return missingSource(pipeline, source, folders);
    });
}

/** `missing-source`: on the versions that lack their data, or on the path when all do. */
function missingSource(pipeline: Pipeline, source: Source, folders: VersionFolder[]): Problem[] {
  const faults = folders.flatMap(({ version, folder }) => {
    const message = faultOf(pipeline, version, folder);
    return message ? [{ version, message }] : [];
  });
  const path = origin(source.directory!.path) ?? source.span;
  if (faults[0] && faults.length === folders.length) {
    const others = faults.length > 1 ? " Nor can its other versions be read." : "";
    return report("missing-source", path, faults[0].message + others);
  }
  return faults.flatMap(({ version, message }) =>
    report("missing-source", origin(pipeline.versions?.find(({ text }) => text === version)) ?? path, message, {
      related: [[path, "The source's path is here."]],
    }),
  );
}

function faultOf(pipeline: Pipeline, version: string, { contents, location }: DataFolder): string | undefined {
  if (contents.state === "unreadable") return `The data of version ${version} cannot be read. ${contents.reason}`;
  if (contents.state !== "missing") return undefined;
  return `"${shownLocation(pipeline, location)}" does not exist, so version ${version} has no files.`;
}

/** From the project, for a place inside it. */
export function shownLocation({ project }: Pipeline, location: string): string {
  return isInside(project, location) ? displayPath(project, location) || "." : location;
}
