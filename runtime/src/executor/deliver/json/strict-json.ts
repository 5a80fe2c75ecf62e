/**
 * The bytes of `JSON.stringify(value, null, 2)`, or an error where that would silently lose something.
 * Finding a loss takes a walk over the value anyway, and writing during that walk halves the largest cost of a run.
 */
import { ByteWriter, createStamp } from "./byte-writer.js";
import { Layout } from "./json-layout.js";
import { RunError } from "../../problems.js";

/** Real results are a few levels deep, so the search for a cycle starts only here. */
const SUSPICIOUS_DEPTH = 32;

/** Objects whose content is not in their own properties. JSON would write `{}` for each. */
const OPAQUE = /^(?:Weak)?(?:Map|Set)$|^(?:RegExp|Error|Promise|ArrayBuffer|DataView)$|(?:Generator|Iterator)$/;
const BOXED = /^(?:String|Number|Boolean|BigInt|Symbol)$/;

const EMPTY_ARRAY = createStamp("[]");
const EMPTY_OBJECT = createStamp("{}");
const COLON = createStamp(": ");

type Key = string | number;

const out = new ByteWriter();
/** By depth: the containers being written, and the key at hand in each. */
const containers: object[] = [];
const keys: Key[] = [];
const layouts: Layout[] = [];

/** The bytes are valid only until the next call. */
export function strictJson(result: unknown): Buffer {
  out.restart();
  try {
    const value = replacementOf(result, "");
    if (value === undefined) refuse("undefined (did the resolver return nothing?)", 0);
    writeValue(value, 0);
    return out.bytes;
  } finally {
    containers.length = 0;
  }
}

function refuse(what: string, depth: number): never {
  const where = keys
    .slice(0, depth)
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
    .join("");
  throw new RunError(`JSON cannot hold ${what}${where && `, at result${where.slice(0, 200)}`}.`);
}

function replacementOf(value: unknown, key: Key): unknown {
  if (typeof value !== "object" || value === null) return value;
  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON !== "function") return value;
  // An invalid date would turn itself into null.
  return value instanceof Date && Number.isNaN(value.getTime()) ? Number.NaN : toJSON.call(value, String(key));
}

function writeValue(value: unknown, depth: number): void {
  if (typeof value === "string") out.quoted(value);
  else if (typeof value === "object" && value !== null) writeContainer(value, depth);
  else if (value === null || value === undefined) out.raw("null");
  else if (typeof value === "boolean" || Number.isFinite(value)) out.raw(String(value));
  else
    refuse(
      typeof value === "number" ? String(value) : `a ${typeof value === "bigint" ? "BigInt" : typeof value}`,
      depth,
    );
}

function writeContainer(value: object, depth: number): void {
  if (depth > SUSPICIOUS_DEPTH && containers.lastIndexOf(value, depth - 1) >= 0)
    refuse("a cycle", containers.indexOf(value));
  containers[depth] = value;
  if (Array.isArray(value)) return writeArray(value, depth);
  if (value.constructor !== Object) {
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (OPAQUE.test(kind)) refuse(`${/^[AEI]/.test(kind) ? "an" : "a"} ${kind}`, depth);
    if (BOXED.test(kind)) return writeValue(value.valueOf(), depth);
  }
  writeObject(value as Record<string, unknown>, depth);
}

function writeArray(items: unknown[], depth: number): void {
  const layout = (layouts[depth] ??= new Layout(depth));
  for (let index = 0; index < items.length; index++) {
    out.stamp(index === 0 ? layout.firstItem : layout.nextItem);
    keys[depth] = index;
    writeValue(replacementOf(items[index], index), depth + 1);
  }
  out.stamp(items.length === 0 ? EMPTY_ARRAY : layout.endOfArray);
}

function writeObject(members: Record<string, unknown>, depth: number): void {
  const layout = (layouts[depth] ??= new Layout(depth));
  let isEmpty = true;
  for (const key in members) {
    // V8 compiles this form of the check away inside `for…in`.
    const value = Object.prototype.hasOwnProperty.call(members, key) ? replacementOf(members[key], key) : undefined;
    if (value === undefined) continue;
    out.stamp(isEmpty ? layout.firstMember : layout.nextItem);
    isEmpty = false;
    const label = layout.key(key);
    if (!label) out.quoted(key);
    out.stamp(label ?? COLON);
    keys[depth] = key;
    writeValue(value, depth + 1);
  }
  out.stamp(isEmpty ? EMPTY_OBJECT : layout.endOfObject);
}
