import { isHex } from "../../rows/hex.js";
import { edgesUpTo } from "../../unicode/values/code-point.js";
import type { Cell, Column } from "./column.js";
import { isWord, parseFilter, type Term } from "./filter-text.js";
import type { RowCodePoints } from "./row-code-points.js";
import type { Sheet } from "./sheet.js";

/** 1 for each row that matches. */
type Marks = Uint8Array;

/** `sought` is part of every cell that `matches`, so runs of code points need no look unless it is hexadecimal. */
function markCells(marks: Marks, column: Column, sought: string, matches: (text: string) => boolean): void {
  const visit = (cell: Cell, start: number, end: number): void => {
    if (matches(String(cell))) marks.fill(1, start, end);
  };
  column.forEachRun(visit, isHex(sought) ? undefined : () => undefined);
}

function markCodePoints(marks: Marks, points: RowCodePoints, overlaps: (first: number, last: number) => boolean): void {
  const { firsts, lasts, sequences } = points;
  for (let row = 0; row < marks.length; row++) {
    if (overlaps(firsts[row]!, lasts[row]!)) marks[row] = 1;
  }
  for (const [row, sequence] of sequences) {
    if (sequence.some((codePoint) => overlaps(codePoint, codePoint))) marks[row] = 1;
  }
}

function markText(marks: Marks, sheet: Sheet, text: string): void {
  const pattern = new RegExp(text.replaceAll(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "i");
  for (const column of sheet.columns) markCells(marks, column, text, (cell) => pattern.test(cell));
}

function marksOf({ column: name, text, range }: Term, sheet: Sheet, points: RowCodePoints): Marks {
  const marks = new Uint8Array(sheet.count);
  const column = name === undefined ? undefined : sheet.column(name);
  if (column) markCells(marks, column, text ?? "", (cell) => cell === text);
  else if (text !== undefined) markText(marks, sheet, name === undefined ? text : `${name}=${text}`);
  if (range) markCodePoints(marks, points, (first, last) => first <= range[1] && last >= range[0]);
  return marks;
}

/** The positions of the rows that match a filter, or `undefined` for an empty one. `named` is ascending. */
export function matchingRows(
  sheet: Sheet,
  points: RowCodePoints,
  filter: string,
  named?: number[],
): Uint32Array | undefined {
  const terms = parseFilter(filter).filter((term) => !named || !isWord(term));
  const allMarks = terms.map((term) => marksOf(term, sheet, points));
  if (named) {
    const marks = new Uint8Array(sheet.count);
    markCodePoints(marks, points, (first, last) => edgesUpTo(named, last) > edgesUpTo(named, first - 1));
    allMarks.push(marks);
  }
  const [marks, ...others] = allMarks;
  if (!marks) return undefined;
  for (const other of others) {
    for (let row = 0; row < marks.length; row++) marks[row]! &= other[row]!;
  }

  const rows = new Uint32Array(marks.length);
  let count = 0;
  for (let row = 0; row < marks.length; row++) {
    if (marks[row] === 1) rows[count++] = row;
  }
  return rows.subarray(0, count);
}
