/** Breaks a long chain of pipelines into rows, as text breaks into lines, so that it fits a window at a readable size. */
import type { Point } from "@dagrejs/dagre";
import { COLUMN_GAP, type Island } from "./layout.js";

/** A slice of an island, from `left` to `right`, and how far it moves. */
interface Row {
  left: number;
  right: number;
  shift: Point;
  /** Where lines run back to the start of the next row. */
  returnY: number;
}

const ROW_GAP = 32;
/** The room on each side for lines that go from one row to the next. */
const TURN = 18;

/** The left and right of each column of cards. */
function columnsOf({ cards }: Island): { left: number; right: number }[] {
  const byCentre = Map.groupBy(cards, ({ box }) => Math.round(box.x + box.width / 2));
  const columns = [...byCentre.values()].map((column) => ({
    left: Math.min(...column.map(({ box }) => box.x)),
    right: Math.max(...column.map(({ box }) => box.x + box.width)),
  }));
  return columns.sort((a, b) => a.left - b.left);
}

function rowsOf(island: Island, width: number): Row[] {
  const slices: { left: number; right: number }[] = [];
  for (const column of columnsOf(island)) {
    const last = slices.at(-1);
    if (last && column.right - last.left + 2 * TURN <= width) last.right = column.right;
    else slices.push({ ...column });
  }

  let nextTop = 0;
  return slices.map(({ left, right }) => {
    const isInside = ({ x }: Point): boolean => left <= x && x <= right;
    const boxes = island.cards.map(({ box }) => box).filter(isInside);
    const points = island.lines.flat().filter(isInside);
    const heights = [...boxes.flatMap(({ y, height }) => [y, y + height]), ...points.map(({ y }) => y)];
    const shift = { x: TURN - left, y: nextTop - Math.min(...heights) };
    nextTop = Math.max(...heights) + shift.y + ROW_GAP;
    return { left, right, shift, returnY: nextTop - ROW_GAP / 2 };
  });
}

function rowAt(rows: Row[], { x }: Point): Row {
  return rows.find(({ right }) => x <= right + COLUMN_GAP / 2) ?? rows.at(-1)!;
}

function moved<Place extends Point>(place: Place, { shift }: Row): Place {
  return { ...place, x: place.x + shift.x, y: place.y + shift.y };
}

function wrapLine(line: Point[], rows: Row[]): Point[] {
  return line.flatMap((point, index) => {
    const row = rowAt(rows, point);
    const to = moved(point, row);
    const previous = line[index - 1];
    const previousRow = previous ? rowAt(rows, previous) : row;
    if (!previous || previousRow === row) return [to];
    const turnX = previousRow.right + previousRow.shift.x + TURN;
    return [
      { x: turnX, y: moved(previous, previousRow).y },
      { x: turnX, y: previousRow.returnY },
      { x: 0, y: previousRow.returnY },
      { x: 0, y: to.y },
      to,
    ];
  });
}

/** The island, no wider than `width` unless one of its columns is. */
export function wrap(island: Island, width: number): Island {
  if (island.width <= width) return island;
  const rows = rowsOf(island, width);
  if (rows.length === 1) return island;
  return {
    width: Math.max(...rows.map(({ left, right }) => right - left)) + 2 * TURN,
    height: rows.at(-1)!.returnY - ROW_GAP / 2,
    cards: island.cards.map((card) => ({ ...card, box: moved(card.box, rowAt(rows, card.box)) })),
    lines: island.lines.map((line) => wrapLine(line, rows)),
  };
}
