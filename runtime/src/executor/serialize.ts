import { RunError } from "./problems.js";

/** Real results are a few levels deep, so the search for a cycle starts only here. */
const SUSPICIOUS_DEPTH = 32;

/** Objects whose content is not in their own properties. JSON would write `{}` for each. */
const OPAQUE = /^(?:Weak)?(?:Map|Set)$|^(?:RegExp|Error|Promise|ArrayBuffer|DataView|BigInt)$|(?:Generator|Iterator)$/;

interface Loss {
  what: string;
  keys: (string | number)[];
}

export function toJson(result: unknown): string {
  assertJson(result);
  return JSON.stringify(result, null, 2);
}

/** Throws where `JSON.stringify` would fail, or silently lose something. */
export function assertJson(result: unknown): void {
  const loss = result === undefined ? { what: "undefined (did the resolver return nothing?)", keys: [] } : findLoss(result, []);
  if (loss) {
    const where = loss.keys.reverse().map((key) => typeof key === "number" ? `[${key}]` : `.${key}`).join("");
    throw new RunError(`JSON cannot hold ${loss.what}${where && `, at result${where.slice(0, 200)}`}.`);
  }
}

function findLoss(value: unknown, ancestors: object[]): Loss | undefined {
  switch (typeof value) {
    case "object": return value === null ? undefined : findLossInObject(value, ancestors);
    case "number": return Number.isFinite(value) ? undefined : { what: String(value), keys: [] };
    case "bigint": return { what: "a BigInt", keys: [] };
    case "function":
    case "symbol": return { what: `a ${typeof value}`, keys: [] };
    default: return undefined;
  }
}

function findLossInObject(value: object, ancestors: object[]): Loss | undefined {
  if (value.constructor !== Object && value.constructor !== Array) {
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (OPAQUE.test(kind) && !("toJSON" in value)) return { what: `${/^[AEI]/.test(kind) ? "an" : "a"} ${kind}`, keys: [] };
  }
  if (typeof (value as { toJSON?: unknown }).toJSON === "function") return undefined;
  if (ancestors.length > SUSPICIOUS_DEPTH && ancestors.includes(value)) return { what: "a cycle", keys: [] };

  ancestors.push(value);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const loss = findLoss(value[index], ancestors);
      if (loss) return at(index, loss);
    }
  } else {
    for (const key in value) {
      const member = (value as Record<string, unknown>)[key];
      const loss = typeof member === "string" ? undefined : findLoss(member, ancestors);
      if (loss && Object.hasOwn(value, key)) return at(key, loss);
    }
  }
  ancestors.pop();
  return undefined;
}

function at(key: string | number, loss: Loss): Loss {
  if (loss.what !== "a cycle") loss.keys.push(key);
  return loss;
}
