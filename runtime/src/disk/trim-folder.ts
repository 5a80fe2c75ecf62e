import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

/** Removes the least recently modified files of a flat folder until the rest fit. Other processes may be doing the same. */
export function trimFolder(folder: string, maxBytes: number): void {
  const files = readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? [{ path, size: stats.size, modified: stats.mtimeMs }] : [];
  });
  let bytes = 0;
  for (const { path, size } of files.sort((a, b) => b.modified - a.modified)) {
    bytes += size;
    if (bytes > maxBytes) rmSync(path, { force: true });
  }
}
