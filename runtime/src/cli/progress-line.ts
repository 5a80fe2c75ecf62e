import { printableLine } from "../pipeline/rules/printable.js";
import { printError } from "./streams.js";

const BAR_WIDTH = 20;
const ERASE_LINE = "\r\u001B[K";

/** One line at the bottom of a terminal, redrawn in place. */
export class ProgressLine {
  #isShown = false;

  show(label: string, done: number, total: number): void {
    const filled = total === 0 ? 0 : Math.round(BAR_WIDTH * done / total);
    const text = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total} ${printableLine(label)}`;
    // A line that wraps could not be erased.
    printError(ERASE_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) printError(ERASE_LINE);
    this.#isShown = false;
  }
}
