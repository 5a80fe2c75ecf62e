import { readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";

const IMPORTABLE = /\.(?:[cm]?[jt]sx?|json)$/;

/**
 * Text that changes when the file does. For a path that ends in a separator, it changes with what can alter the meaning
 * of an import: where that folder really is, which importable files it has, and where its symbolic links lead.
 */
export function stampOf(path: string): string {
  try {
    if (path.endsWith(sep)) return folderStamp(path);
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}` : "";
  } catch {
    return "";
  }
}

function folderStamp(folder: string): string {
  const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isSymbolicLink()) return `${entry.name}>${readlinkSync(folder + entry.name)}`;
    return IMPORTABLE.test(entry.name) ? entry.name : [];
  });
  return [realpathSync.native(folder), ...names].join("\n");
}
