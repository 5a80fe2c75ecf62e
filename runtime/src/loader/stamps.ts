import { readdirSync, statSync } from "node:fs";
import { sep } from "node:path";

const IMPORTABLE = /\.(?:[cm]?[jt]sx?|json)$/;

/**
 * Text that changes when the file does. For a path that ends in a separator, it changes when an importable file
 * comes into that folder or leaves it, which can change what an import means.
 */
export function stampOf(path: string): string {
  try {
    if (path.endsWith(sep)) return readdirSync(path).filter((name) => IMPORTABLE.test(name)).join("/");
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}` : "";
  } catch {
    return "";
  }
}
