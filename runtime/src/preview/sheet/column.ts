import { edgesUpTo } from "../../unicode/values/code-point.js";

/** `undefined` for a row without the field. */
export type Cell = string | number | boolean | undefined;

/** One field of every row. Neighbouring rows mostly agree, so it keeps, and is searched by, runs of equal cells. */
export class Column {
  readonly name: string;
  readonly #starts: number[] = [];
  readonly #cells: Cell[] = [];
  /** One past the last row that has been set. */
  #end = 0;

  constructor(name: string) {
    this.name = name;
  }

  /** Rows are set in ascending order. */
  set(row: number, cell: Cell): void {
    if (row > this.#end) this.#begin(this.#end, undefined);
    this.#begin(row, cell);
    this.#end = row + 1;
  }

  get(row: number): Cell {
    return row < this.#end ? this.#cells[edgesUpTo(this.#starts, row) - 1] : undefined;
  }

  isConstantOver(rowCount: number): boolean {
    return this.#cells.length === 1 && this.#end === rowCount;
  }

  /** Leaves out the rows without the field. `end` is one past the run's last row. */
  forEachRun(visit: (cell: NonNullable<Cell>, start: number, end: number) => void): void {
    const starts = this.#starts;
    const cells = this.#cells;
    for (let run = 0; run < cells.length; run++) {
      const cell = cells[run];
      if (cell !== undefined) visit(cell, starts[run]!, starts[run + 1] ?? this.#end);
    }
  }

  #begin(row: number, cell: Cell): void {
    const cells = this.#cells;
    if (cells.length > 0 && cells[cells.length - 1] === cell) return;
    this.#starts.push(row);
    cells.push(cell);
  }
}
