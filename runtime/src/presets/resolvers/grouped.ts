import { forEachItem } from "../../rows/batches.js";
import type { ResolveContext } from "../../pipeline/contexts.js";
import type { ParsedRow, ResolvedEntry } from "../../pipeline/data.js";
import { declaredDefaults } from "../defaults.js";
import { type PropertyResolver, toEntry, toResult } from "./entry.js";

/** Options of {@link createGroupedResolver}. */
export interface GroupedResolverOptions {
  /** What a row's group is. A missing key is `unknown`, and an array value is joined with `,`. */
  groupBy: "property" | "value" | ((row: ParsedRow) => string);
  /** A result's `property`. By default, its group's key. */
  propertyNameFn?: (key: string, ctx: ResolveContext) => string;
}

interface Group {
  entries: ResolvedEntry[];
  /** That of its first row. */
  property: string | undefined;
  otherProperties: Set<string | undefined> | undefined;
}

function keyFunction(groupBy: GroupedResolverOptions["groupBy"]): (row: ParsedRow) => string | undefined {
  if (typeof groupBy === "function") return groupBy;
  if (groupBy === "property") return (row) => row.property || undefined;
  if (groupBy === "value") return ({ value }) => (Array.isArray(value) ? value.join(",") : value) || undefined;
  throw new Error(`groupBy is "property", "value" or a function, not ${JSON.stringify(groupBy)}`);
}

/** The groups that hold all of one property and nothing else. A default says nothing true of any other group. */
function wholeProperties(groups: Iterable<Group>): Set<Group | undefined> {
  const homes = new Map<string | undefined, Group | undefined>();
  for (const group of groups) {
    homes.set(group.property, group.otherProperties || homes.has(group.property) ? undefined : group);
    group.otherProperties?.forEach((property) => homes.set(property, undefined));
  }
  return new Set(homes.values());
}

/** Gives one result for each group of rows, in order of first appearance. A group that is a whole property gets its defaults. */
export function createGroupedResolver({ groupBy, propertyNameFn }: GroupedResolverOptions): PropertyResolver {
  const keyOf = keyFunction(groupBy);
  return async (ctx, rows) => {
    const groups = new Map<string, Group>();
    await forEachItem(rows, (row) => {
      if (row.value === undefined) return;
      const key = keyOf(row) ?? "unknown";
      const entry = toEntry(row, row.value);
      const group = groups.get(key);
      if (group) {
        group.entries.push(entry);
        if (group.property !== row.property) (group.otherProperties ??= new Set()).add(row.property);
      } else {
        groups.set(key, { entries: [entry], property: row.property, otherProperties: undefined });
      }
    });

    const declared = groupBy === "value" ? [] : declaredDefaults(ctx.file);
    const whole = wholeProperties(declared.length > 0 ? groups.values() : []);
    return Array.from(groups, ([key, group]) => {
      const defaults = whole.has(group) ? declared.filter(({ property }) => property === group.property) : [];
      return toResult(ctx, propertyNameFn ? propertyNameFn(key, ctx as ResolveContext) : key, group.entries, defaults);
    });
  };
}
