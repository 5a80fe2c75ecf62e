import { inspect } from "node:util";
import type { Cell } from "./column.js";

const ON_ONE_LINE = { breakLength: Infinity, compact: true, depth: 3, maxArrayLength: 200, maxStringLength: 1000 };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function isSimple(value: unknown): value is string | number | boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

/** Any value as a cell. An object becomes text at once, because a later stage may change it. */
export function toCell(value: unknown): Cell {
  if (isSimple(value) || value === undefined) return value;
  if (Array.isArray(value) && value.every(isSimple)) return `[${value.join(", ")}]`;
  return inspect(value, ON_ONE_LINE);
}
