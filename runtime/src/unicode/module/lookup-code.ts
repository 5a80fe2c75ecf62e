/**
 * The code of a generated look-up. The module holds the runs as two short strings, which compress well, and turns them
 * into a two-stage table when it is imported: blocks of 256 code points, of which those with one value are shared.
 */
import { keyOfValue } from "../values/map.js";
import { forEachRun, membershipRuns } from "../values/runs.js";
import { isItself, type Itself, type LookupState } from "../values/state.js";

/** Gives its text in TypeScript, and nothing in JavaScript. */
export type Typed = (text: string) => string;

export interface LookupWriter {
  typed: Typed;
  literal: (value: unknown) => string;
  /** The type of all of these values, for TypeScript. */
  typeOf: (values: readonly unknown[]) => string;
}

// A number is its leading digits from the upper characters and a last one from the lower. None needs an escape.
const LAST_DIGITS = { first: 0x23, count: 57 };
const LEADING_DIGITS = { first: 0x5d, count: 34 };

function encode(number: number): string {
  let text = String.fromCharCode(LAST_DIGITS.first + (number % LAST_DIGITS.count));
  for (let rest = Math.floor(number / LAST_DIGITS.count); rest > 0; rest = Math.floor(rest / LEADING_DIGITS.count)) {
    text = String.fromCharCode(LEADING_DIGITS.first + (rest % LEADING_DIGITS.count)) + text;
  }
  return text;
}

/** What all the look-ups of one module share. */
export function tableBuilder(typed: Typed): string {
  const sure = typed("!");
  const cells = typed(": typeof Uint8Array | typeof Uint16Array | typeof Uint32Array");
  return `function $numbers(text${typed(": string")}) {
  const numbers${typed(": number[]")} = [];
  for (let at = 0, leading = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ${LEADING_DIGITS.first}) leading = leading * ${LEADING_DIGITS.count} + code - ${LEADING_DIGITS.first};
    else {
      numbers.push(leading * ${LAST_DIGITS.count} + code - ${LAST_DIGITS.first});
      leading = 0;
    }
  }
  return numbers;
}

function $table(Cells${cells}, lengthText${typed(": string")}, valueText${typed(": string")}) {
  const lengths = $numbers(lengthText);
  const values = $numbers(valueText);
  const blocks = new Uint32Array(0x1100);
  const cells = new Cells(0x110000);
  const shared${typed(": number[]")} = [];
  let size = 0;
  for (let run = 0, at = 0; run < lengths.length; run++) {
    const value = values[run]${sure};
    for (const end = at + lengths[run]${sure}; at < end; ) {
      const whole = at & 255 ? 0 : (end - at) >> 8;
      if (whole && value in shared) {
        blocks.fill(shared[value]${sure}, at >> 8, (at >> 8) + whole);
        at += whole << 8;
      } else {
        if (whole) shared[value] = size;
        if (!(at & 255)) blocks[at >> 8] = size;
        const length = Math.min(end - at, 256 - (at & 255));
        cells.fill(value, size, size + length);
        size += length;
        at += length;
      }
    }
  }
  return { blocks, cells: cells.slice(0, size) };
}`;
}

const ITSELF_CODE: Record<Itself["$itself"], string> = {
  number: "codePoint",
  array: "[codePoint]",
  hex: 'codePoint.toString(16).toUpperCase().padStart(4, "0")',
};

/** Declares the function `name`, and its tables under names that begin with `prefix`. */
export function lookupCode(
  { of: source }: LookupState,
  name: string,
  prefix: string,
  { typed, literal, typeOf }: LookupWriter,
): { tables: string; declaration: string } {
  const runs = source.kind === "set" ? membershipRuns(source.edges) : source;
  const values: unknown[] = source.kind === "set" ? [false, true] : [];
  const numbers = new Map(values.map((value, number) => [keyOfValue(value), number]));
  let lengthText = "";
  let valueText = "";
  forEachRun<unknown>(runs, (first, last, value) => {
    const key = keyOfValue(value);
    if (!numbers.has(key)) numbers.set(key, values.push(value) - 1);
    lengthText += encode(last - first + 1);
    valueText += encode(numbers.get(key)!);
  });

  const cells = `Uint${values.length <= 2 ** 8 ? 8 : values.length <= 2 ** 16 ? 16 : 32}Array`;
  const tables = `const ${prefix} = /* @__PURE__ */ $table(${cells}, "${lengthText}", "${valueText}");`;
  const cell = `${prefix}.cells[${prefix}.blocks[codePoint >> 8]${typed("!")} + (codePoint & 255)]${typed("!")}`;
  const declare = (
    type: string,
    outside: string,
    body: string,
  ): string => `function ${name}(codePoint${typed(": number")})${typed(`: ${type}`)} {
  if (codePoint >>> 0 !== codePoint || codePoint > 0x10ffff) return ${outside};
  ${body}
}`;
  if (source.kind === "set") return { tables, declaration: declare("boolean", "false", `return ${cell} === 1;`) };

  const itself = values.find(isItself);
  const stored = values.map((value) => (isItself(value) ? undefined : value));
  const type = typeOf([...stored, undefined, ...(itself ? [{ number: 0, array: [0], hex: "" }[itself.$itself]] : [])]);
  const body = itself
    ? `const cell = ${cell};\n  return cell === ${values.indexOf(itself)} ? ${ITSELF_CODE[itself.$itself]} : ${prefix}values[cell];`
    : `return ${prefix}values[${cell}];`;
  return {
    tables: `${tables}\nconst ${prefix}values${typed(`: (${type})[]`)} = [${stored.map(literal).join(", ")}];`,
    declaration: declare(type, "undefined", body),
  };
}
