import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { cachedRealPath } from "../file-identity.js";
import type { Run } from "../run.js";
import { forEachInSlices } from "../slices.js";
import { compareInput, type Input, type UnsavedFiles, type Verdict } from "./compare-input.js";

interface Entry {
  input: Input;
  verdict: Verdict;
  /** Counts the comparisons that were started, so that a slow one cannot undo a later one. */
  turn: number;
}

const INPUTS_AT_ONCE = 8;

/** Keeps up to date, in the background, whether each input that is asked about has changed since its run. */
export class InputChanges {
  private entries = new Map<string, Entry>();
  private unasked = new Map<string, Entry>();
  private readonly pending = new Set<Promise<void>>();
  private readonly limit = pLimit(INPUTS_AT_ONCE);

  constructor(
    private readonly unsavedFiles: () => UnsavedFiles,
    private readonly onChange: () => void,
  ) {}

  /** Starts a round of questions. Inputs that the last round did not ask about are no longer followed. */
  startRound(): void {
    this.unasked = this.entries;
    this.entries = new Map();
  }

  /** An input counts as unchanged until it has been looked at. */
  verdict(run: Run, file: string, ownSinks: readonly string[] = []): Verdict {
    const key = [run.id, file, ...ownSinks].join("\0");
    let entry = this.entries.get(key) ?? this.unasked.get(key);
    if (entry?.input.run !== run) {
      entry = { input: { run, path: file, ownSinks }, verdict: { changed: false }, turn: 0 };
      this.compare(entry);
    }
    this.entries.set(key, entry);
    return entry.verdict;
  }

  /** These files or folders have changed, on disk or in an editor. Without any, everything may have. */
  async report(files?: readonly string[]): Promise<void> {
    const isAffected = files ? await affectedBy(files) : (): boolean => true;
    await forEachInSlices([...this.entries.values()], (entry) => {
      if (isAffected(entry.input.path)) this.compare(entry);
    });
  }

  get isSettled(): boolean {
    return this.pending.size === 0;
  }

  async settled(): Promise<void> {
    while (!this.isSettled) await Promise.all(this.pending);
  }

  private compare(entry: Entry): void {
    const turn = ++entry.turn;
    const done = this.limit(async () => {
      if (turn !== entry.turn) return;
      const verdict = await compareInput(entry.input, this.unsavedFiles()).catch((): Verdict => ({ changed: true }));
      const isSame =
        verdict.changed === entry.verdict.changed && isDeepStrictEqual(verdict.movedLines, entry.verdict.movedLines);
      if (turn !== entry.turn || isSame) return;
      entry.verdict = verdict;
      this.onChange();
    }).finally(() => this.pending.delete(done));
    this.pending.add(done);
  }
}

function* selfAndFolders(file: string): Generator<string> {
  yield file;
  for (let at = file; at !== path.dirname(at); at = path.dirname(at)) yield path.dirname(at);
}

/** An input is affected by a change in it, and by one of a folder that it is in: a moved folder is reported by its name alone. */
async function affectedBy(files: readonly string[]): Promise<(input: string) => boolean> {
  const reported = new Set<string>();
  const holders = new Set<string>();
  await forEachInSlices(files, (file) => {
    // A run can write tens of thousands of files, so links are followed once for each folder.
    const folder = cachedRealPath(path.dirname(file));
    reported.add(path.join(folder, path.basename(file)));
    if (!holders.has(folder)) for (const holder of selfAndFolders(folder)) holders.add(holder);
  });
  return (input) =>
    [input, cachedRealPath(input)].some(
      (spelling) => holders.has(spelling) || [...selfAndFolders(spelling)].some((each) => reported.has(each)),
    );
}
