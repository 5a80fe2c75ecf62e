import { lstatSync, mkdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { removeAbandonedFiles, replaceFile } from "../../pipeline/replace-file.js";
import { isInside } from "../../pipeline/rules/projects.js";
import { RunError } from "../problems.js";
import { windowsNameFault } from "./windows-names.js";

const MAX_LINKS = 40;

/** Writes the files of one run: atomically, inside their sinks, and each at most once. */
export class FilesystemWriter {
  /** By sink folder, then by folder as the path spells it: where that really is. */
  readonly #realFolders = new Map<string, Map<string, string>>();
  /** By real path with its letter case folded: the files written so far, and by whom. */
  readonly #written = new Map<string, { file: string; writer: string }[]>();

  /** `writer` describes the result, for the error when a later one goes to the same file. */
  write(sinkFolder: string, path: string, content: string | Uint8Array, writer: string): void {
    if (process.platform === "win32") refuseWindowsNames(path);
    const file = this.#realFile(sinkFolder, resolve(sinkFolder, path));
    const existing = lstatSync(file, { bigint: true, throwIfNoEntry: false });
    const folded = file.normalize().toLowerCase();
    const alike = this.#written.get(folded) ?? [];
    // Only the file system knows whether it folds case, so it is asked whether the two names are one file.
    const earlier = alike.find((other) => other.file === file || (existing && existing.ino === lstatSync(other.file, { bigint: true }).ino));
    if (earlier) throw new RunError(`${writer} goes to ${file}, where this run already wrote ${earlier.writer}.`);
    replaceFile(file, content, existing && Number(existing.mode & 0o777n));
    this.#written.set(folded, [...alike, { file, writer }]);
  }

  #realFile(sinkFolder: string, spelled: string): string {
    let file = join(this.#realFolder(sinkFolder, dirname(spelled)), basename(spelled));
    for (let links = 0; lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink(); links++) {
      if (links === MAX_LINKS) throw new RunError(`${spelled} is a loop of symbolic links.`);
      const target = resolve(dirname(file), readlinkSync(file));
      file = this.#confined(sinkFolder, spelled, join(realpathSync.native(dirname(target)), basename(target)));
    }
    return file;
  }

  /** Creates one level at a time, so nothing is created beyond a link that leaves the sink. */
  #realFolder(sinkFolder: string, folder: string): string {
    const known = this.#realFolders.get(sinkFolder) ?? new Map<string, string>();
    this.#realFolders.set(sinkFolder, known);
    let real = known.get(folder);
    if (real === undefined) {
      const isSink = folder === sinkFolder;
      const path = isSink ? folder : join(this.#realFolder(sinkFolder, dirname(folder)), basename(folder));
      if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path, { recursive: true });
      real = isSink ? realpathSync.native(path) : this.#confined(sinkFolder, folder, realpathSync.native(path));
      removeAbandonedFiles(real);
      known.set(folder, real);
    }
    return real;
  }

  #confined(sinkFolder: string, spelled: string, real: string): string {
    if (isInside(this.#realFolder(sinkFolder, sinkFolder), real)) return real;
    throw new RunError(`${spelled} leaves the sink through a symbolic link, to ${real}.`);
  }
}

function refuseWindowsNames(path: string): void {
  for (const name of path.split("/")) {
    const fault = name === "." ? undefined : windowsNameFault(name);
    if (fault) throw new RunError(`"${name}" ${fault}.`);
  }
}
