import { realpathSync } from "node:fs";
import { globSync } from "tinyglobby";
import { IGNORED_FOLDERS, PIPELINE_FILE_GLOB } from "./projects.js";

/** The pipeline files below `root`: absolute, with symbolic links resolved, each once, in a fixed order. */
export function findPipelineFiles(root: string): string[] {
  const found = globSync(PIPELINE_FILE_GLOB, {
    cwd: root,
    absolute: true,
    dot: true,
    expandDirectories: false,
    ignore: IGNORED_FOLDERS.map((folder) => `**/${folder}/**`),
  });
  return [...new Set(found.map((file) => realpathSync.native(file)))].sort();
}
