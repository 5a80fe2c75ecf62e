import { types } from "node:util";

/** How a class's source text reaches state that is not in its properties, as written or as compilers lower it. */
const HIDDEN_STATE = /#[\p{ID_Start}_$]|\[native code\]|[pP]rivate\w*\(|\.get\(this\b/u;

type Members = Record<PropertyKey, unknown>;

/** Each job asks again, so the answers are kept. */
const immutability = new WeakMap<object, boolean>();

/** Whether it is plain data that is frozen at every depth. */
function isImmutable(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (!Object.isFrozen(value)) return false;
  if (!immutability.has(value)) {
    // A cycle comes back to this answer, and is copied.
    immutability.set(value, false);
    const isPlain = [Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value));
    immutability.set(value, isPlain && Object.values(value).every(isImmutable));
  }
  return immutability.get(value)!;
}

/**
 * A deep copy that keeps classes, cycles and shared parts. `structuredClone` would lose the first, and throw on a function.
 * What cannot be copied faithfully, such as a function or an object with private fields, is shared, and so is what
 * cannot change.
 */
export function privateCopy<Value>(root: Value): Value {
  const copies = new Map<object, object>();
  const copyableClasses = new Map<object, boolean>();

  function copyOf(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    const known = copies.get(value);
    if (known) return known;
    const copy = isImmutable(value) ? undefined : shallowCopy(value);
    if (!copy) return value;
    copies.set(value, copy);
    deepen(copy);
    return copy;
  }

  function shallowCopy(value: object): object | undefined {
    const prototype = Object.getPrototypeOf(value) as object | null;
    if (prototype === Object.prototype) return { ...value };
    if (prototype === Array.prototype) return (value as unknown[]).slice();
    if (prototype === Map.prototype) return new Map(value as Map<unknown, unknown>);
    if (prototype === Set.prototype) return new Set(value as Set<unknown>);
    if (types.isTypedArray(value)) return Buffer.isBuffer(value) ? Buffer.from(value) : value.slice();
    if (types.isDate(value) || types.isRegExp(value) || types.isArrayBuffer(value)) return structuredClone(value);
    // A function in a field is bound to the original.
    if (!isCopyable(prototype) || Object.values(value).some((member) => typeof member === "function")) return undefined;
    const descriptors: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(value);
    for (const descriptor of Object.values(descriptors)) if ("value" in descriptor) descriptor.writable = true;
    return Object.create(prototype, descriptors) as object;
  }

  function isCopyable(prototype: object | null): boolean {
    if (prototype === null || prototype === Object.prototype) return true;
    const answer =
      copyableClasses.get(prototype) ??
      (!HIDDEN_STATE.test(String(prototype.constructor)) && isCopyable(Object.getPrototypeOf(prototype) as object));
    copyableClasses.set(prototype, answer);
    return answer;
  }

  function deepen(copy: object): void {
    if (Array.isArray(copy)) {
      for (let index = 0; index < copy.length; index++) copy[index] = copyOf(copy[index]);
    } else if (copy instanceof Map) {
      if (!hasObjects(copy.keys()) && !hasObjects(copy.values())) return;
      const entries = [...copy];
      copy.clear();
      for (const [key, member] of entries) copy.set(copyOf(key), copyOf(member));
    } else if (copy instanceof Set) {
      if (!hasObjects(copy)) return;
      const members = [...copy];
      copy.clear();
      for (const member of members) copy.add(copyOf(member));
    } else if (!types.isTypedArray(copy)) {
      for (const key of Object.keys(copy)) {
        const member = (copy as Members)[key];
        // `Reflect.set` passes over a getter.
        if (typeof member === "object") Reflect.set(copy, key, copyOf(member));
      }
    }
  }

  return copyOf(root) as Value;
}

function hasObjects(members: Iterable<unknown>): boolean {
  for (const member of members) if (typeof member === "object") return true;
  return false;
}
