import { forEachItem } from "../../rows/batches.js";
import type { ResolvedEntry } from "../../pipeline/data.js";
import { declaredDefaults } from "../defaults.js";
import { type PropertyResolver, toEntry, toResult } from "./entry.js";

/** Options of {@link createPropertyJsonResolver}. */
export interface PropertyJsonResolverOptions {
  /** The result's `property`. By default, the file's name less `.txt`. */
  property?: string;
  /**
   * Whether the file's `@missing` lines become `defaults`.
   * @default true
   */
  includeDefaults?: boolean;
}

/** A resolver like {@link propertyJsonResolver}, with another property name or without defaults. */
export function createPropertyJsonResolver({
  property,
  includeDefaults = true,
}: PropertyJsonResolverOptions = {}): PropertyResolver {
  return async (ctx, rows) => {
    const entries: ResolvedEntry[] = [];
    let rowProperty: string | undefined;
    let mixed = false;
    await forEachItem(rows, (row) => {
      if (row.value === undefined) return;
      if (entries.length === 0) rowProperty = row.property;
      else mixed ||= row.property !== rowProperty;
      entries.push(toEntry(row, row.value));
    });

    // A default that names its property would be wrong for a result that holds other properties.
    const soleProperty = mixed ? undefined : (rowProperty ?? property);
    const declared = includeDefaults ? declaredDefaults(ctx.file) : [];
    const defaults = declared.filter((line) => line.property === undefined || line.property === soleProperty);
    return [toResult(ctx, property || ctx.file.name.replace(/\.txt$/, ""), entries, defaults)];
  };
}

/** Gives one result for the file: an entry for each row that has a value, ordered by code point, and the file's defaults. */
export const propertyJsonResolver: PropertyResolver = createPropertyJsonResolver();
