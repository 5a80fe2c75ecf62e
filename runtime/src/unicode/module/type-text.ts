import { textLiteral } from "./text-literal.js";

/** The TypeScript type of all of some JSON values, widened as `let` would widen it. */
export function typeOf(values: readonly unknown[]): string {
  const types = new Set<string>();
  const arrays: unknown[][] = [];
  for (const value of values) {
    if (Array.isArray(value)) arrays.push(value);
    else if (hasJson(value)) types.add(typeOfJson(value));
    else if (value === null) types.add("null");
    else if (value instanceof RegExp) types.add("RegExp");
    else types.add(typeof value === "object" ? objectType(value) : typeof value);
  }
  if (arrays.length > 0) types.add(arrayType(typeOf(arrays.flat())));
  return [...types].sort().join(" | ") || "never";
}

function hasJson(value: unknown): value is { toJSON: () => unknown } {
  return typeof (value as { toJSON?: unknown } | null | undefined)?.toJSON === "function";
}

function typeOfJson(value: { toJSON: () => unknown }): string {
  return typeof value === "function" ? "((codePoint: number) => unknown)" : typeOf([value.toJSON()]);
}

function arrayType(items: string): string {
  return items.includes("|") ? `(${items})[]` : `${items}[]`;
}

function objectType(value: object): string {
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{ ${members.map(([key, member]) => `${textLiteral(key)}: ${typeOf([member])}`).join("; ")} }`;
}
