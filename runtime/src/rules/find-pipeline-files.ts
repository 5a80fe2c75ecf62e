import { realpathSync } from "node:fs";
import { fdir } from "fdir";
import { IGNORED_FOLDERS, isPipelineFile } from "./projects.js";

/** The pipeline files below `root`: absolute, with symbolic links resolved, each once, in a fixed order. */
export function findPipelineFiles(root: string): string[] {
  const found = new fdir()
    .withFullPaths()
    .withSymlinks({ resolvePaths: false })
    .exclude((folder) => IGNORED_FOLDERS.includes(folder))
    .filter(isPipelineFile)
    .crawl(root)
    .sync();
  return [...new Set(found.map((file) => realpathSync.native(file)))].sort();
}
