import { realpathSync } from "node:fs";
import path, { type PlatformPath } from "node:path";

const MAX_REMEMBERED = 20_000;
const remembered = new Map<string, string>();

/** The one spelling of a file: links resolved, and letter case as on disk. A missing file is placed in its nearest real folder. */
export function canonicalPath(file: string): string {
  const known = remembered.get(file);
  if (known !== undefined) return known;
  try {
    const real = realpathSync.native(file);
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(file, real);
    return real;
  } catch {
    const folder = path.dirname(file);
    return folder === file ? file : path.join(canonicalPath(folder), path.basename(file));
  }
}

/** Whether `file` is `folder` or lies below it. */
export function isWithin(folder: string, file: string, platform: PlatformPath = path): boolean {
  const relative = platform.relative(folder, file);
  return relative !== ".." && !relative.startsWith(`..${platform.sep}`) && !platform.isAbsolute(relative);
}
