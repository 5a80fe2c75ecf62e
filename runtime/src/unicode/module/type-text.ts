import { textLiteral } from "./text-literal.js";

/** The TypeScript type of all of some JSON values, widened as `let` would widen it. */
export function typeOf(values: readonly unknown[]): string {
  const types = new Set<string>();
  const arrays: unknown[][] = [];
  for (const value of values) {
    if (Array.isArray(value)) arrays.push(value);
    else if (value === null) types.add("null");
    else types.add(typeof value === "object" ? objectType(value) : typeof value);
  }
  if (arrays.length > 0) types.add(arrayType(typeOf(arrays.flat())));
  return [...types].sort().join(" | ") || "never";
}

function arrayType(items: string): string {
  return items.includes("|") ? `(${items})[]` : `${items}[]`;
}

function objectType(value: object): string {
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{ ${members.map(([key, member]) => `${textLiteral(key)}: ${typeOf([member])}`).join("; ")} }`;
}
