import { lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { FileTarget } from "../../../disk/file-batch.js";
import { canonicalPath } from "../../../disk/file-identity.js";
import { foldCase, isOneName, RealFolders } from "../../../disk/real-paths.js";
import type { OutputRecord } from "../../../protocol/events.js";
import { isInside, isPipelineFile } from "../../../rules/projects.js";
import type { PlanStep } from "../../plan/plan.js";
import { RunError } from "../../problems.js";
import { type ProtectedFile, ProtectedFiles } from "./protected-files.js";
import { windowsNameFault } from "./windows-names.js";

const MAX_LINKS = 40;

/** A result that wants a file. */
export interface Claimant {
  step: PlanStep;
  sinkFolder: string;
  record: OutputRecord;
  /** The data file that the result came from. */
  inputPath: string;
}

interface Claim extends Claimant {
  /** With links followed. */
  file: string;
}

/** Decides where each output of a run really goes: inside its sink, to a file of its own, and never over an input. */
export class SinkFiles {
  readonly #realFolders = new RealFolders();
  readonly #protected: ProtectedFiles;
  /** By real path, with its letter case folded. */
  readonly #claims = new Map<string, Claim[]>();
  /** The real folders that hold a claimed file, at any depth, each with the first such claim. */
  readonly #claimedFolders = new Map<string, Claim>();

  constructor(plan: readonly PlanStep[]) {
    this.#protected = new ProtectedFiles(plan);
  }

  /** Keeps the outputs of this pipeline, and of those that consume from it, off a file. */
  protect(step: PlanStep, file: ProtectedFile): void {
    this.#protected.add(step, file);
  }

  /** Whether an output of this run goes to that file, whose path has no links in it. */
  isClaimed(file: string): boolean {
    return this.#claimOn(file) !== undefined;
  }

  /** Whether that real path is a claimed file, or a folder that holds one. */
  leadsToClaim(path: string): boolean {
    return this.isClaimed(path) || this.#claimedFolders.has(path);
  }

  /** Whether any pipeline of the run has listed the file at that real path as data. */
  isInput(file: string): boolean {
    return this.#protected.isInput(file);
  }

  /** Throws when the result may not go there. It changes nothing on disk. */
  claim(claimant: Claimant, bytes: Buffer): FileTarget {
    if (process.platform === "win32") refuseWindowsNames(claimant.record.path);
    const { file, existing } = this.#follow(claimant);
    const claim = { ...claimant, file };
    this.#refuseCollisions(claim);
    if (existing) this.#refuseLoss(claim, existing, bytes);

    const key = foldCase(file);
    this.#claims.set(key, [...(this.#claims.get(key) ?? []), claim]);
    for (const folder of this.#unclaimedFoldersAbove(file)) this.#claimedFolders.set(folder, claim);
    return { file, existingMode: existing && existing.mode & 0o777 };
  }

  /** Follows symbolic links, also one to a file that does not exist yet. */
  #follow({ sinkFolder, record: { locator } }: Claimant): { file: string; existing: Stats | undefined } {
    const sink = this.#realFolders.of(sinkFolder);
    let path = locator;
    for (let links = 0; links <= MAX_LINKS; links++) {
      const file = join(this.#realFolders.of(dirname(path)), basename(path));
      if (file !== locator && !isInside(sink, file)) {
        throw new RunError(`${locator} leaves the sink through a symbolic link, to ${file}.`);
      }
      const existing = lstatSync(file, { throwIfNoEntry: false });
      if (!existing?.isSymbolicLink()) return { file, existing };
      path = resolve(dirname(file), readlinkSync(file));
    }
    throw new RunError(`${locator} is a loop of symbolic links.`);
  }

  #refuseCollisions(claim: Claim): void {
    const { file } = claim;
    const earlier = this.#claimOn(file);
    if (earlier) throw new RunError(`${describe(claim)} goes to ${file}, as does ${describe(earlier)}.`);
    const below = this.#claimedFolders.get(file);
    if (below) throw new RunError(`${file} cannot be a file: it is the folder of ${describe(below)}.`);
    for (const folder of this.#unclaimedFoldersAbove(file)) {
      const above = this.#claimOn(folder);
      if (above) throw new RunError(`${folder} cannot be a folder: it is the file of ${describe(above)}.`);
    }
  }

  #refuseLoss({ step, file }: Claim, existing: Stats, bytes: Buffer): void {
    if (!existing.isFile())
      throw new RunError(`${file} exists, and is ${existing.isDirectory() ? "a folder" : "no file"}.`);
    const found = this.#protected.find(step, canonicalPath(file));
    const description = found?.description ?? (isPipelineFile(file) ? "a pipeline file" : undefined);
    if (description === undefined) return;
    if (!found?.isRead && existing.size === bytes.length && readFileSync(file).equals(bytes)) return;
    throw new RunError(`it would replace ${file}, which is ${description}. Give the output another folder or name.`);
  }

  #claimOn(file: string): Claim | undefined {
    return this.#claims.get(foldCase(file))?.find((claim) => isOneName(claim.file, file));
  }

  #unclaimedFoldersAbove(file: string): string[] {
    const folders: string[] = [];
    for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
      if (this.#claimedFolders.has(folder)) break;
      folders.push(folder);
    }
    return folders;
  }
}

function describe({ record, inputPath }: Claimant): string {
  const { outputIndex, pipelineId, routeId, outputId, version } = record;
  const origin = `route "${routeId}", output "${outputId}", version ${version}, ${inputPath}`;
  return `result ${outputIndex} of "${pipelineId}" (${origin})`;
}

function refuseWindowsNames(path: string): void {
  for (const name of path.split("/")) {
    const fault = name === "." ? undefined : windowsNameFault(name);
    if (fault) throw new RunError(`"${name}" ${fault}.`);
  }
}
