import { suggestInstead } from "../../text/nearest.js";

/** A property or a value that the data does not have. */
export class UnknownNameError extends Error {
  readonly wanted: string;
  readonly candidates: readonly string[];

  /** `advice` takes the place of the nearest names. */
  constructor(lack: string, wanted: string, candidates: readonly string[], advice?: string) {
    super(`${lack} "${wanted}".${advice ? ` ${advice}` : suggestInstead(wanted, candidates)}`);
    this.wanted = wanted;
    this.candidates = candidates;
  }
}

/** Names as UAX #44 matches them (LM3): without regard to case, spaces, underscores, hyphens or an initial "is". */
export class LooseNames<Item> {
  readonly #items = new Map<string, Item>();
  readonly #spellings: string[] = [];

  constructor(entries: Iterable<readonly [name: string, item: Item]> = []) {
    for (const [name, item] of entries) this.add(name, item);
  }

  get spellings(): readonly string[] {
    return this.#spellings;
  }

  /** The first item of a name keeps it. */
  add(name: string, item: Item): void {
    const key = looseKey(name);
    if (this.#items.has(key)) return;
    this.#items.set(key, item);
    this.#spellings.push(name);
  }

  /** The whole name is tried first, since `isc` and the line break class `IS` are names themselves. */
  get(name: string): Item | undefined {
    const key = looseKey(name);
    return this.#items.get(key) ?? this.#items.get(key.replace(/^is/, ""));
  }

  /** Throws for an unknown name, with the nearest. `lack` is the start of that message, as in `Script has no value`. */
  require(name: string, lack: string): Item {
    const item = this.get(name);
    if (item === undefined) throw new UnknownNameError(lack, name, this.#spellings);
    return item;
  }
}

/** A minus sign is no hyphen. */
function looseKey(name: string): string {
  return name.replace(/[\s_]|(?<!^)-/g, "").toLowerCase();
}
