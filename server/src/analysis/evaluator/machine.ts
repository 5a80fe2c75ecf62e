import type { Span } from "../../project/span.js";
import type { Node } from "../../project/syntax.js";
import type { Scope } from "./scope.js";
import type { Closure, ObjectValue, Value } from "./values.js";

const MAX_STEPS = 400_000;

/** Thrown when a file takes more steps than any hand-written one. What was read until then stands. */
export class OutOfSteps extends Error {}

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
  /** The file being loaded, and how many API calls it has made. */
  loading = { file: "", calls: 0 };
  #steps = 0;

  abstract evaluate(node: Node, scope: Scope): Value;
  abstract call(callee: Value, args: Value[], span?: Span): Value;

  step(count = 1): void {
    this.#steps += count;
    if (this.#steps > MAX_STEPS) throw new OutOfSteps();
  }

  /** Runs `read` on a new allowance of steps, and gives `undefined` if that runs out. */
  withSteps<T>(read: () => T, allowance = MAX_STEPS): T | undefined {
    this.#steps = MAX_STEPS - allowance;
    try {
      return read();
    } catch (error) {
      if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
      this.frames.length = 0;
      this.certainty = "once";
      return undefined;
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
