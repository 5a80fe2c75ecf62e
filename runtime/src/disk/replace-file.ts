import { chmodSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { renameWhenFreeSync } from "./retry-locked.js";

const TEMPORARY_NAME = /^\.ucd-pipelines-(\d+)-[a-z0-9]+\.tmp$/;

/**
 * Replaces a file so that readers, and a killed process, see the old bytes or the new ones.
 * The atomic-write libraries call `write` once and miss the short write of a disk that fills up.
 */
export function replaceFile(path: string, content: string | Uint8Array, mode?: number): void {
  const temporary = writeBeside(path, content, mode);
  try {
    renameWhenFreeSync(temporary, path);
  } catch (error) {
    discard(temporary, error);
  }
}

/** A new name for a hidden file, by which a later process can tell whose it was. */
export function temporaryPathIn(folder: string): string {
  return join(folder, `.ucd-pipelines-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
}

/** Writes a hidden file in the folder of `path`, and gives its path. */
export function writeBeside(path: string, content: string | Uint8Array, mode?: number): string {
  const temporary = temporaryPathIn(dirname(path));
  try {
    writeFileSync(temporary, content, { flag: "wx" });
    if (mode !== undefined) chmodSync(temporary, mode);
  } catch (error) {
    discard(temporary, error);
  }
  return temporary;
}

function discard(temporary: string, error: unknown): never {
  rmSync(temporary, { force: true });
  throw error;
}

export function isTemporaryFile(path: string): boolean {
  return TEMPORARY_NAME.test(basename(path));
}

/** Removes the temporary files that killed processes left in `folder`. */
export function removeAbandonedFiles(folder: string): void {
  for (const name of readdirSync(folder)) {
    const writer = TEMPORARY_NAME.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { force: true });
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
