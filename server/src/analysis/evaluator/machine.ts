import type { Span } from "../../project/span.js";
import type { Node } from "../../project/syntax.js";
import { optionsOf, type Closure, type ObjectValue, type Scope, type StringValue, type Value } from "./values.js";

class OutOfSteps extends Error {}

/** How sure it is that the code being read runs: once, at most once, or any number of times. */
export type Certainty = "once" | "maybe" | "repeated";

/** The state of reading one pipeline file, and the entry points through which the evaluator's parts call each other. */
export abstract class Machine {
  certainty: Certainty = "once";
  /** Counts the `return`, `break` and `continue` statements that may have been taken. */
  jumps = 0;
  /** The functions being read, innermost last, each with what it has returned so far. */
  readonly frames: { closure: Closure; returns: Value[] }[] = [];
  /** What API functions have returned, in order. */
  readonly made: ObjectValue[] = [];
  /** Strings that were found equal to one from another literal, or looked up. Changing one alone changes what the file does. */
  readonly compared = new Set<StringValue>();
  /** Strings that were handed to code that cannot be read. */
  readonly escaped = new Set<StringValue>();
  /** The file being loaded, and how many API calls it has made. */
  loading = { file: "", calls: 0 };
  /** Whether regular expressions are run. One can take for ever, so whoever sets this sets a time limit too. */
  runsPatterns = false;
  #steps = 0;
  #limit = Infinity;

  abstract evaluate(node: Node, scope: Scope): Value;
  abstract call(callee: Value, args: Value[], span?: Span): Value;

  /** Notes that `key` picks a property, an item or a case. */
  lookUp(key: Value | undefined): void {
    for (const option of key ? optionsOf(key) : [])
      if (option.kind === "string" && option.pieces.length > 0) this.compared.add(option);
  }

  step(count = 1): void {
    this.#steps += count;
    if (this.#steps > this.#limit) throw new OutOfSteps();
  }

  /** Runs `read` for at most `allowance` steps, within any outer allowance, and gives `undefined` if they run out. */
  withSteps<T>(allowance: number, read: () => T): T | undefined {
    const { certainty } = this;
    const [outerLimit, depth] = [this.#limit, this.frames.length];
    this.#limit = Math.min(outerLimit, this.#steps + allowance);
    try {
      return read();
    } catch (error) {
      // A RangeError is this process's own stack, used up by a very deep expression.
      if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
      this.frames.length = depth;
      this.certainty = certainty;
      return undefined;
    } finally {
      this.#limit = outerLimit;
    }
  }

  /** Reads code that may not run: what it assigns or adds is only a possibility. */
  speculate<T>(certainty: "maybe" | "repeated", read: () => T): T {
    const before = this.certainty;
    if (before !== "repeated") this.certainty = certainty;
    const result = read();
    this.certainty = before;
    return result;
  }

  /** The code from here to the end of the enclosing loop or function may be skipped. */
  doubtTheRest(): void {
    this.jumps++;
    if (this.certainty === "once") this.certainty = "maybe";
  }
}
