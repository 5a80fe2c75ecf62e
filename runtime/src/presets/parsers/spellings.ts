import type { FileDefaults } from "../../rows/defaults.js";

/** A heading, or what ends its section: a rule or a total. */
const HEADING_OR_END = /\w+ ?= ?([\w.]+)\s*$|====|Total /y;

/**
 * Some files write `R` on their lines and `Right_To_Left` in `@missing`.
 * The heading over the lines, `# Bidi_Class=Right_To_Left`, pairs the two.
 */
export class Spellings {
  readonly #onLines = new Map<string, string>();
  #heading: string | undefined;

  readComment(line: string, start: number): void {
    HEADING_OR_END.lastIndex = start;
    const match = HEADING_OR_END.exec(line);
    if (match) this.#heading = match[1];
  }

  readValue(value: string | string[]): void {
    if (this.#heading === undefined) return;
    if (typeof value === "string") this.#onLines.set(this.#heading, value);
    this.#heading = undefined;
  }

  /** Gives each default the spelling that the lines have. */
  respell(defaults: FileDefaults): void {
    for (const declared of defaults.declared) {
      if (typeof declared.value !== "string") continue;
      const onLines = this.#onLines.get(declared.value);
      if (onLines !== undefined && !defaults.lists(declared.value)) declared.value = onLines;
    }
  }
}
