import { LooseNames } from "./loose-names.js";
import { forEachRange, type Runs } from "./runs.js";
import type { Vocabulary } from "./state.js";

/** What a name in `where` stands for: one of the map's values, or those of an alias. */
export class ValueNames {
  readonly #subject: string;
  readonly #own = new Set<unknown>();
  readonly #loose: LooseNames<readonly unknown[]>;

  constructor(runs: Runs<unknown>, { subject, aliases }: Vocabulary) {
    this.#subject = subject;
    this.#loose = new LooseNames(aliases);
    forEachRange(runs, (_first, _last, value) => {
      if (Array.isArray(value)) for (const item of value) this.#own.add(item);
      else this.#own.add(value);
    });
    for (const value of this.#own) {
      if (value !== undefined) this.#loose.add(String(value), [value]);
    }
  }

  /** Throws for an unknown name. */
  valuesNamed(name: unknown): readonly unknown[] {
    if (this.#own.has(name)) return [name];
    return this.#loose.require(String(name), `${this.#subject} has no value`);
  }
}
