const COLON = 0x3a;

/** Includes the control characters, because old files end in Ctrl-Z, and the byte order mark. */
function isSpace(code: number): boolean {
  return code <= 0x20 || (code >= 0xa0 && /\s/.test(String.fromCharCode(code)));
}

/** The first position in `start..end` that is not white space, or `end`. */
export function skipSpace(line: string, start: number, end: number): number {
  let position = start;
  while (position < end && isSpace(line.charCodeAt(position))) position++;
  return position;
}

function skipSpaceBack(line: string, start: number, end: number): number {
  let position = end;
  while (position > start && isSpace(line.charCodeAt(position - 1))) position--;
  return position;
}

/** Where a line's data ends: at its comment, or after its last visible character. */
export function dataEnd(line: string, start: number): number {
  const comment = line.indexOf("#", start);
  if (comment < 0) return skipSpaceBack(line, start, line.length);
  // Emoji 4.0 does not escape the name `keycap: #`.
  const isName = comment > 2 && line.charCodeAt(comment - 2) === COLON && line.endsWith("keycap: ", comment);
  return isName ? dataEnd(line, comment + 1) : comment;
}

/** How the fields of a line are written. */
export interface FieldOptions {
  /**
   * What stands between fields.
   * @default ";"
   */
  delimiter?: string;
  /**
   * Whether to remove the white space around values.
   * @default true
   */
  trimFields?: boolean;
}

/** Cuts fields out of a line by position, so that a line costs no array and no string that is not kept. */
export class FieldSyntax {
  readonly delimiter: string;
  readonly #trim: boolean;

  constructor({ delimiter = ";", trimFields = true }: FieldOptions = {}) {
    if (delimiter === "") throw new Error("A parser's delimiter cannot be empty");
    this.delimiter = delimiter;
    this.#trim = trimFields;
  }

  /** Where the field that begins at `start` ends: at the next delimiter, or at `end`. */
  fieldEnd(line: string, start: number, end: number): number {
    const found = line.indexOf(this.delimiter, start);
    return found < 0 || found > end ? end : found;
  }

  /** The fields after the delimiter at `position`: one is a string, several are an array. Trailing empty fields go. */
  valueAfter(line: string, position: number, end: number): string | string[] {
    if (position >= end) return "";
    const start = position + this.delimiter.length;
    if (this.fieldEnd(line, start, end) === end)
      return this.#trim ? line.slice(start, end).trim() : line.slice(start, end);
    const fields = this.fields(line, start, end);
    return fields.length === 1 ? fields[0]! : fields;
  }

  /** Every field in `start..end`, less trailing empty ones; always at least one. */
  fields(line: string, start: number, end: number): string[] {
    const fields = line.slice(start, end).split(this.delimiter);
    while (fields.length > 1 && fields.at(-1)!.trim() === "") fields.pop();
    return this.#trim ? fields.map((field) => field.trim()) : fields;
  }
}

/** The syntax of the UCD itself. */
export const SEMICOLONS = new FieldSyntax();
