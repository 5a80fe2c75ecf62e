import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { canonicalPath } from "./file-identity.js";
import type { Run } from "./run.js";
import { forEachInSlices } from "./slices.js";

/** Outputs are written under such a name, then renamed. */
const TEMPORARY_FILE = /^\.ucd-pipelines-.*\.tmp$/;

/** Whether a run or a pipeline read this file, or the folder that holds it. */
export function isInput({ inputs }: { inputs: ReadonlySet<string> }, file: string): boolean {
  for (let at = canonicalPath(file); ; at = path.dirname(at)) {
    if (inputs.has(at)) return true;
    if (at === path.dirname(at) || path.basename(at) === ".git") return false;
  }
}

const writtenByRun = new WeakMap<Run, Set<string>>();

/** A finished run's output files, and the folders that it may have made for them. */
async function writtenPaths(run: Run): Promise<Set<string>> {
  const known = writtenByRun.get(run);
  if (known) return known;
  const filesOnDisk = (await run.outputs()).filesOnDisk();
  const written = new Set<string>();
  await forEachInSlices(filesOnDisk, (file) => {
    let at = path.join(canonicalPath(path.dirname(file)), path.basename(file));
    for (; !written.has(at); at = path.dirname(at)) written.add(at);
  });
  writtenByRun.set(run, written);
  return written;
}

/** When a file last changed. For one that is gone, when its folder did. */
async function changeTime(file: string): Promise<number> {
  const stats = await stat(file).catch(() => undefined);
  if (stats) return Math.floor(stats.ctimeMs);
  return file === path.dirname(file) ? 0 : changeTime(path.dirname(file));
}

/** Those of these files that are inputs and have changed since a finished run began. Its own outputs never count. */
export async function* changedInputs(
  run: Run,
  files: Iterable<string> | AsyncIterable<string>,
): AsyncGenerator<string> {
  for await (const file of files) {
    if (TEMPORARY_FILE.test(path.basename(file)) || !isInput(run, file)) continue;
    // A watcher also reports, late, the save that came just before the run.
    const changed = await changeTime(file);
    if (changed > run.header.startedAt && changed <= Date.now() && !(await writtenPaths(run)).has(canonicalPath(file)))
      yield file;
  }
}

/** Every input and all that is in it, for the time when nothing was watching. */
export async function* allInputs(run: Run): AsyncGenerator<string> {
  yield* run.inputs;
  for (const input of run.inputs) {
    for (const file of await readdir(input, { recursive: true }).catch(() => [])) yield path.join(input, file);
  }
}

export async function outdates(run: Run, files: Iterable<string>): Promise<boolean> {
  return !(await changedInputs(run, files).next()).done;
}

/** Whether a watched run must run again at once. A missing input has only its folder's time, which outputs move too, so it is left out. */
export async function isOutdated(run: Run): Promise<boolean> {
  for await (const file of changedInputs(run, allInputs(run))) if (existsSync(file)) return true;
  return false;
}

export async function isFolder(file: string): Promise<boolean> {
  return (await stat(file).catch(() => undefined))?.isDirectory() ?? false;
}
