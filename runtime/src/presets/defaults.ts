import type { DefaultRange, FileContext } from "../pipeline/data.js";

/** An `@missing` line. */
export interface DeclaredDefault extends DefaultRange {
  /** Absent in a file whose rows name no property. */
  property?: string;
}

/** A job's parser, transforms and resolver share one `file` object, so defaults reach the resolver whatever happens to the rows. */
const declaredByFile = new WeakMap<FileContext, DeclaredDefault[]>();

/** The list for a parser to add the file's defaults to. It replaces the list of any earlier reading. */
export function startDefaults(file: FileContext): DeclaredDefault[] {
  const declared: DeclaredDefault[] = [];
  declaredByFile.set(file, declared);
  return declared;
}

/** Complete once the rows have been read. */
export function declaredDefaults(file: FileContext): readonly DeclaredDefault[] {
  return declaredByFile.get(file) ?? [];
}
