import { setTimeout as delay } from "node:timers/promises";
import pLimit from "p-limit";
import { DataFolder } from "./data-folder.js";

/** A path or a name that is being typed is not looked up at every key. */
const FIRST_LOOK_MS = 100;
/** Data is often outside the workspace, or behind a link, where no editor watches. A look costs a `stat` for each folder and each file read. */
const LOOK_INTERVAL_MS = 1000;
/** How long a hover or completion waits for the disk, before it answers with what is known. */
const PATIENCE_MS = 3000;
const FOLDERS_AT_ONCE = 4;
const FACTS_AT_ONCE = 2;
/** Diagnostics ask for their facts at every pause in typing, so one that goes unasked for so long is not needed. */
const EDITS_REMEMBERED = 500;

/** Something learnt from the contents of data files. */
export type Fact<Value> = { state: "pending" } | { state: "known"; value: Value } | { state: "failed"; error: Error };

interface FactEntry {
  fact: Fact<unknown>;
  folders: readonly DataFolder[];
  load: () => Promise<unknown>;
  /** Absent until it is started. */
  loading?: Promise<void>;
  /** Someone went on without it, and must be told when it is there. */
  isMissed: boolean;
  askedAtEdit: number;
}

interface FolderEntry {
  folder?: DataFolder;
  refreshing?: Promise<boolean>;
}

/** What an answer looked at, so that it can be waited for. */
interface Consulted {
  locations: Set<string>;
  pendingFacts: Set<FactEntry>;
}

export interface DiskDataOwner {
  locationsInUse: () => ReadonlySet<string>;
  onChange: () => void;
}

/**
 * What the server knows of the data on disk. Asking never waits: what is not known yet is read in the background, and
 * the owner is told. So typing never waits for a disk, and whoever can wait asks through `fresh`.
 */
export class DiskData {
  /** Grows whenever a listing does not stand any more. */
  revision = 0;
  readonly #owner: DiskDataOwner;
  readonly #folders = new Map<string, FolderEntry>();
  readonly #facts = new Map<string, FactEntry>();
  readonly #folderLimit = pLimit(FOLDERS_AT_ONCE);
  readonly #factLimit = pLimit(FACTS_AT_ONCE);
  #consulted: Consulted | undefined;
  #timer: NodeJS.Timeout | undefined;
  #edits = 0;
  #isClosed = false;

  constructor(owner: DiskDataOwner) {
    this.#owner = owner;
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  /** `undefined` until it has been listed once. */
  folder(location: string): DataFolder | undefined {
    this.#consulted?.locations.add(location);
    if (!this.#folders.has(location)) {
      this.#folders.set(location, {});
      this.#lookIn(FIRST_LOOK_MS);
    }
    return this.#folders.get(location)!.folder;
  }

  /** What `load` gives, kept until one of the folders that it reads changes. `key` says what is asked of them. */
  fact<Value>(folders: readonly DataFolder[], key: string, load: () => Promise<Value>): Fact<Value> {
    const fullKey = [key, ...folders.map(({ location }) => location)].join("\0");
    const entry = this.#facts.get(fullKey) ?? {
      fact: { state: "pending" },
      folders,
      load,
      isMissed: false,
      askedAtEdit: 0,
    };
    this.#facts.set(fullKey, entry);
    entry.askedAtEdit = this.#edits;
    if (entry.fact.state === "pending") {
      if (this.#consulted) this.#consulted.pendingFacts.add(entry);
      else this.#miss(entry);
    }
    return entry.fact as Fact<Value>;
  }

  /** What only the old text asked for is not read. */
  noteEdit(): void {
    this.#edits++;
    for (const [key, { loading, askedAtEdit }] of this.#facts) {
      if (!loading || askedAtEdit < this.#edits - EDITS_REMEMBERED) this.#facts.delete(key);
    }
  }

  /** Calls `answer` until all that it looks at is read and up to date, or the time is up. */
  async fresh<Answer>(answer: () => Answer): Promise<Answer> {
    const deadline = Date.now() + PATIENCE_MS;
    const checked = new Set<string>();
    while (true) {
      const [result, { locations, pendingFacts }] = this.#watching(answer);
      const unchecked = [...locations].filter((location) => !checked.has(location));
      if (unchecked.length === 0 && pendingFacts.size === 0) return result;
      for (const location of unchecked) checked.add(location);

      const { revision } = this;
      const reading = Promise.all([this.#refreshFromNow(unchecked), this.#load(pendingFacts)]);
      // Asked once more without being watched, what is still pending counts as missed.
      if (!(await endsBefore(deadline, reading))) return answer();
      if (pendingFacts.size === 0 && revision === this.revision) return result;
    }
  }

  /** Waits for all that has been asked for, and tells whether there was any. */
  async catchUp(): Promise<boolean> {
    const unlisted = [...this.#folders].filter(([, { folder }]) => !folder).map(([location]) => location);
    const pending = this.#pendingFacts();
    await Promise.all([this.#refresh(unlisted), this.#load(pending)]);
    return unlisted.length + pending.length > 0;
  }

  #watching<Answer>(answer: () => Answer): [Answer, Consulted] {
    this.#consulted = { locations: new Set(), pendingFacts: new Set() };
    try {
      return [answer(), this.#consulted];
    } finally {
      this.#consulted = undefined;
    }
  }

  #miss(entry: FactEntry): void {
    if (!entry.isMissed) this.#lookIn(FIRST_LOOK_MS);
    entry.isMissed = true;
  }

  async #load(entries: Iterable<FactEntry>): Promise<void> {
    const batch = [...entries];
    await Promise.all(batch.map((entry) => (entry.loading ??= this.#factLimit(() => settle(entry)))));
    if (batch.some(({ isMissed }) => isMissed) && !this.#isClosed) this.#owner.onChange();
  }

  #pendingFacts(): FactEntry[] {
    return [...this.#facts.values()].filter(({ fact }) => fact.state === "pending");
  }

  #lookIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (!this.#isClosed) this.#timer = setTimeout(() => void this.#look(), milliseconds).unref();
  }

  async #look(): Promise<void> {
    const inUse = this.#owner.locationsInUse();
    for (const [location, { folder }] of this.#folders) {
      if (inUse.has(location)) continue;
      this.#folders.delete(location);
      this.#forgetFactsOf(folder);
    }
    void this.#load(this.#pendingFacts().filter(({ loading }) => !loading));
    await this.#refresh([...this.#folders.keys()]);
    if (this.#folders.size > 0) this.#lookIn(LOOK_INTERVAL_MS);
  }

  /** A look that is under way may have begun before the change that the answer must show. */
  async #refreshFromNow(locations: string[]): Promise<void> {
    await Promise.all(locations.map((location) => this.#folders.get(location)?.refreshing));
    await this.#refresh(locations);
  }

  async #refresh(locations: string[]): Promise<void> {
    const changes = await Promise.all(
      locations.map((location) => {
        const entry = this.#folders.get(location);
        if (!entry) return false;
        return (entry.refreshing ??= this.#folderLimit(() => this.#readIfChanged(location, entry)));
      }),
    );
    if (changes.includes(true) && !this.#isClosed) this.#owner.onChange();
  }

  /** The old listing stands until the new one is there, so that nothing blinks. */
  async #readIfChanged(location: string, entry: FolderEntry): Promise<boolean> {
    const hasChanged = !entry.folder || (await entry.folder.hasChanged());
    if (hasChanged) {
      const folder = await DataFolder.read(location);
      this.#forgetFactsOf(entry.folder);
      entry.folder = folder;
      this.revision++;
    }
    entry.refreshing = undefined;
    return hasChanged;
  }

  #forgetFactsOf(folder: DataFolder | undefined): void {
    for (const [key, { folders }] of this.#facts) if (folder && folders.includes(folder)) this.#facts.delete(key);
  }
}

async function settle(entry: FactEntry): Promise<void> {
  try {
    entry.fact = { state: "known", value: await entry.load() };
  } catch (error) {
    entry.fact = { state: "failed", error: error as Error };
  }
}

function endsBefore(deadline: number, work: Promise<unknown>): Promise<boolean> {
  const timeUp = delay(Math.max(0, deadline - Date.now()), false, { ref: false });
  return Promise.race([work.then(() => true), timeUp]);
}
