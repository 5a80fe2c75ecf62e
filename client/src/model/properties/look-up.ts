import { stablePath } from "../changes.js";
import { getOrAdd } from "../collections.js";
import type { OutputIndex } from "../output-index.js";
import { readOutputIndex, withContents } from "../run-files.js";
import { countOf, oneLine } from "../text.js";
import { glyph, hex } from "./code-points.js";
import { describeValue, parseProperty, type Value, valueAt } from "./property.js";
import { table } from "./table.js";

/** Where the latest results of a pipeline are: for each version, a run's folder and the pipeline's place in its plan. */
export interface LookUpScope {
  title: string;
  versions: { version: string; folder: string; pipeline: number }[];
}

interface Row {
  property: string;
  output: string;
  values: Map<string, Value | undefined>;
}

const MAX_NAMED = 200;

async function rowsOf(
  scope: LookUpScope,
  codePoint: number,
  indexes: Map<string, Promise<OutputIndex>>,
): Promise<Row[]> {
  const rows = new Map<string, Row>();
  for (const { version, folder, pipeline } of scope.versions) {
    const index = await getOrAdd(indexes, folder, () => readOutputIndex(folder));
    const records = index
      .ofVersion(pipeline, version)
      .flat()
      .filter(({ property, content }) => property !== undefined && content);
    if (records.length === 0) continue;
    // A result that goes to several outputs is read once.
    const seen = new Set<number>();
    await withContents(folder, async (read) => {
      for (const record of records) {
        if (seen.has(record.outputIndex)) continue;
        seen.add(record.outputIndex);
        const property = parseProperty((await read(record.content!)).toString());
        if (!property) continue;
        const key = JSON.stringify([record.routeId, property.name, stablePath(record).replaceAll(version, "")]);
        let repeat = 0;
        while (rows.get(key + repeat)?.values.has(version)) repeat++;
        const row = getOrAdd(rows, key + repeat, () => ({
          property: property.name,
          output: record.routeId,
          values: new Map(),
        }));
        row.values.set(version, valueAt(property, codePoint));
      }
    });
  }
  return [...rows.values()];
}

function section(scope: LookUpScope, rows: Row[]): string[] {
  const versions = scope.versions.map(({ version }) => version);
  const hasValue = (row: Row): boolean => [...row.values.values()].some(Boolean);
  const cells = (row: Row): string[] =>
    versions.map((version) => (row.values.has(version) ? describeValue(row.values.get(version)) : "no output"));
  const found = rows.filter(hasValue).map((row) => [row.property, ...cells(row), row.output]);
  const absent = rows.filter((row) => !hasValue(row)).map(({ property }) => oneLine(property));
  const parts = [oneLine(scope.title)];
  if (found.length > 0) parts.push(table([["Property", ...versions, "Route"], ...found]));
  if (absent.length > MAX_NAMED) parts.push(`  Not listed in ${countOf(absent.length, "other output")}.`);
  else if (absent.length > 0) parts.push(`  Not listed in: ${absent.join(", ")}`.replace(/(.{90,}?,) /g, "$1\n    "));
  return parts;
}

export async function lookUpReport(codePoint: number, scopes: LookUpScope[]): Promise<string> {
  const indexes = new Map<string, Promise<OutputIndex>>();
  const parts: string[] = [];
  for (const scope of scopes) {
    const rows = await rowsOf(scope, codePoint, indexes);
    if (rows.length > 0) parts.push(...section(scope, rows));
  }
  if (parts.length === 0) parts.push("No result has a `property` and `entries`, as those of propertyJsonResolver do.");
  return `${[`U+${hex(codePoint)}  ${glyph(codePoint)}`.trim(), ...parts].join("\n\n")}\n`;
}
