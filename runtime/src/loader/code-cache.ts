import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { replaceFile } from "../disk/replace-file.js";
import { scratchFolder } from "../disk/scratch-folder.js";
import { userCacheFolder } from "../disk/user-cache.js";
import type { Build } from "./build.js";
import { runtimeFile } from "./runtime-files.js";
import { stampOf } from "./stamps.js";

const HOUR = 3_600_000;

/** Long enough for a run that still uses an earlier build to have loaded it. */
const UNUSED_CODE_LIFE = HOUR;
const UNUSED_WORKSPACE_LIFE = 30 * 24 * HOUR;

/**
 * The compiled pipeline files, from the user's cache when nothing that they depend on has changed.
 * Builds of one `scope` replace each other.
 */
export async function currentBuild(root: string, sources: readonly string[], scope: string = root): Promise<Build> {
  if (sources.length === 0) return { files: [], packages: [], consoleUsers: [], stamps: {}, hasErrors: false };
  const owner = `${runtimeFile("core")}\n${scope}`;
  const folder = join(userCacheFolder("code-v1"), folderName(owner));
  const manifest = join(folder, "build.json");
  const stored = readManifest(manifest);
  if (stored?.owner === owner && isCurrent(stored.build, sources)) return stored.build;

  const { compile } = await import("./compile.js");
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Also proves that the folder can be written.
    replaceFile(manifest, "");
  } catch {
    // A read-only home, as in many containers, makes runs slower and no more.
    return compile(root, sources, scratchFolder());
  }
  const outdir = realpathSync.native(folder);
  const build = await compile(root, sources, outdir);
  if (!build.hasErrors) replaceFile(manifest, JSON.stringify({ owner, build }));
  removeOlderThan(UNUSED_CODE_LIFE, outdir, (path) => !(path in build.stamps));
  removeOlderThan(UNUSED_WORKSPACE_LIFE, dirname(outdir), () => true);
  return build;
}

/** FNV-1a, because loading `node:crypto` would add to every start. The manifest names its owner, so a collision is only a miss. */
function folderName(owner: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < owner.length; index++) hash = Math.imul(hash ^ owner.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16);
}

function readManifest(path: string): { owner: string; build: Build } | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8")) as { owner: string; build: Build };
  } catch {
    return undefined;
  }
}

function isCurrent({ files, stamps }: Build, sources: readonly string[]): boolean {
  return (
    files.length === sources.length &&
    files.every(({ source }, index) => source === sources[index]) &&
    Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp)
  );
}

function removeOlderThan(age: number, folder: string, isUnused: (path: string) => boolean): void {
  for (const path of readdirSync(folder)
    .map((name) => join(folder, name))
    .filter(isUnused)) {
    const modified = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - modified > age) rmSync(path, { recursive: true, force: true });
  }
}
