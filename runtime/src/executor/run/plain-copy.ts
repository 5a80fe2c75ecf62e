/** A copy of the arrays and plain objects in a value. Anything else, which could not be copied faithfully, is shared. */
export function plainCopy<Value>(value: Value, copies: Map<unknown, unknown> = new Map()): Value {
  if (typeof value !== "object" || value === null) return value;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== Array.prototype) return value;
  if (copies.has(value)) return copies.get(value) as Value;
  const copy = (Array.isArray(value) ? value.slice() : { ...value }) as Record<string, unknown>;
  copies.set(value, copy);
  for (const key of Object.keys(copy)) {
    if (typeof copy[key] === "object") copy[key] = plainCopy(copy[key], copies);
  }
  return copy as Value;
}
