type Span = [first: number, last: number];

/** The code points of some ranges, which may come in any order, touch or overlap. */
export class Coverage {
  #spans: Span[] = [];
  #isMerged = true;

  static union(parts: Iterable<Coverage>): Coverage {
    const union = new Coverage();
    for (const part of parts) {
      for (const [first, last] of part.#spans) union.add(first, last);
    }
    return union;
  }

  add(first: number, last: number): void {
    const previous = this.#spans.at(-1);
    if (previous && first >= previous[0] && first <= previous[1] + 1) {
      previous[1] = Math.max(previous[1], last);
      return;
    }
    if (previous && first < previous[0]) this.#isMerged = false;
    this.#spans.push([first, last]);
  }

  /** Whether it has every code point from `first` to `last`. */
  includes(first: number, last: number): boolean {
    if (!this.#isMerged) this.#merge();
    let low = 0;
    let high = this.#spans.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#spans[middle]![0] <= first) low = middle + 1;
      else high = middle;
    }
    return low > 0 && this.#spans[low - 1]![1] >= last;
  }

  #merge(): void {
    const sorted = this.#spans.sort((a, b) => a[0] - b[0]);
    this.#spans = [];
    this.#isMerged = true;
    for (const [first, last] of sorted) this.add(first, last);
  }
}
