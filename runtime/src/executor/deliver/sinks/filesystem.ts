import { lstatSync, mkdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { removeAbandonedFiles, replaceFileInBackground } from "../../../disk/replace-file.js";
import { isInside } from "../../../rules/projects.js";
import { RunError } from "../../problems.js";
import { windowsNameFault } from "./windows-names.js";

const MAX_LINKS = 40;

interface WrittenFile {
  file: string;
  writer: string;
  done: Promise<void>;
}

/** Writes the files of one run: atomically, inside their sinks, and each at most once. */
export class FilesystemWriter {
  /** By sink folder, then by folder as the path spells it: where that really is. */
  readonly #realFolders = new Map<string, Map<string, string>>();
  /** By real path with its letter case folded: the files written so far, and by whom. */
  readonly #written = new Map<string, WrittenFile[]>();

  /** `writer` describes the result, for the error when a later one goes to the same file. `content` is not kept. */
  write(sinkFolder: string, path: string, content: Uint8Array, writer: string): Promise<void> {
    if (process.platform === "win32") refuseWindowsNames(path);
    const file = this.#realFile(sinkFolder, resolve(sinkFolder, path));
    const folded = foldCase(file);
    const alike = this.#written.get(folded) ?? [];
    const refuse = (earlier: WrittenFile | undefined): void => {
      if (earlier) throw new RunError(`${writer} goes to ${file}, where this run already wrote ${earlier.writer}.`);
    };
    refuse(alike.find((other) => other.file === file));
    const replace = (bytes: Uint8Array): Promise<void> => {
      const existing = lstatSync(file, { bigint: true, throwIfNoEntry: false });
      // Only the file system knows whether it folds case, so it is asked whether the two names are one file.
      if (existing)
        refuse(
          alike.find((other) => existing.ino === lstatSync(other.file, { bigint: true, throwIfNoEntry: false })?.ino),
        );
      return replaceFileInBackground(file, bytes, existing && Number(existing.mode & 0o777n));
    };
    const replaceLater = (copy: Uint8Array): Promise<void> =>
      Promise.allSettled(alike.map((other) => other.done)).then(() => replace(copy));
    const done = alike.length === 0 ? replace(content) : replaceLater(new Uint8Array(content));
    this.#written.set(folded, [...alike, { file, writer, done }]);
    return done;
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
      // Its rename may be pending, so the disk cannot tell.
      const file = this.#written.get(foldCase(path))?.find((written) => written.file === path);
      if (file) throw new RunError(`${path} cannot be a folder: this run wrote ${file.writer} there.`);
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

function foldCase(path: string): string {
  return path.normalize().toLowerCase();
}

function refuseWindowsNames(path: string): void {
  for (const name of path.split("/")) {
    const fault = name === "." ? undefined : windowsNameFault(name);
    if (fault) throw new RunError(`"${name}" ${fault}.`);
  }
}
