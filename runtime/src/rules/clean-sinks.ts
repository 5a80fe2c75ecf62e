/** `filesystemSink({ clean: true })` deletes files, so a run and the language server both refuse a folder that is not only outputs. */
import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { canonicalPath, displayPath } from "../disk/file-identity.js";
import { isInside, isPipelineFile } from "./projects.js";

export interface CleanSinkSurroundings {
  project: string;
  /** The folders and archives that sources read, of any pipeline. */
  inputs: Iterable<string>;
}

/** Why this folder may not be cleaned, as a sentence; `undefined` when it may. */
export function cleanSinkRefusal(sinkFolder: string, { project, inputs }: CleanSinkSurroundings): string | undefined {
  const folder = canonicalPath(sinkFolder);
  const refusal = (fault: string): string =>
    `The sink "${displayPath(project, sinkFolder) || "."}" has clean: true, but ${fault}. Give the outputs a folder of their own.`;
  const shown = (path: string): string => displayPath(canonicalPath(project), path);

  if (isInside(folder, canonicalPath(project))) return refusal("it holds the project");
  if (folder.split(sep).includes(".git")) return refusal("it belongs to Git");
  for (const input of inputs) {
    const real = canonicalPath(input);
    if (isInside(folder, real)) return refusal(`it holds the input ${shown(real)}`);
  }
  for (const { path, entry } of entriesBelow(folder)) {
    if (entry.name === ".git") return refusal(`it holds ${shown(path)}`);
    if (isPipelineFile(path)) return refusal(`it holds the pipeline file ${shown(path)}`);
  }
  return undefined;
}

/** Everything below a folder, which need not exist. A folder comes before what it holds, and no link is followed. */
export function* entriesBelow(folder: string): Generator<{ path: string; entry: Dirent }> {
  const folders = existsSync(folder) && statSync(folder).isDirectory() ? [folder] : [];
  for (const parent of folders) {
    for (const entry of readdirSync(parent, { withFileTypes: true })) {
      const path = join(parent, entry.name);
      yield { path, entry };
      if (entry.isDirectory()) folders.push(path);
    }
  }
}
