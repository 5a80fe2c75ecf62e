import type { ComparedFile } from "../changes.js";
import { forEachInSlices } from "../slices.js";

/** Every word must occur in a row or in one above it. `@changed` keeps what the last run added, changed or removed. */
export class OutputFilter {
  static readonly CHANGED = "@changed";

  private constructor(private readonly words: string[]) {}

  static parse(text: string): OutputFilter {
    return new OutputFilter(text.toLowerCase().split(/\s+/).filter(Boolean));
  }

  get satisfied(): boolean {
    return this.words.length === 0;
  }

  /** What is left to match below a row with this label. */
  below(label: string): OutputFilter {
    return new OutputFilter(
      this.words.filter((word) => word === OutputFilter.CHANGED || !label.toLowerCase().includes(word)),
    );
  }

  async select(files: readonly ComparedFile[]): Promise<readonly ComparedFile[]> {
    if (this.satisfied) return files;
    const selected: ComparedFile[] = [];
    await forEachInSlices(files, (file) => {
      const text = `${file.record.path} ${file.record.property ?? ""}`.toLowerCase();
      if (this.words.every((word) => (word === OutputFilter.CHANGED ? file.change : text.includes(word))))
        selected.push(file);
    });
    return selected;
  }
}
