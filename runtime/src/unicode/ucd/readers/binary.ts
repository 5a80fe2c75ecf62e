import { standardParser } from "../../../presets/parsers/standard.js";
import type { CodePointMap } from "../../values/map.js";
import type { ValueRange } from "../../values/runs.js";
import { rangesOf } from "../fields.js";
import { mapOf, read, type Reading, unicodeData } from "./reader.js";

const ALIASES = [
  ...["Y", "Yes", "T", "True"].map((alias) => [alias, [true]] as const),
  ...["N", "No", "F", "False"].map((alias) => [alias, [false]] as const),
];

export function binaryMap(ranges: readonly ValueRange<boolean>[], { subject }: Reading): CodePointMap<boolean> {
  return mapOf(ranges, false, { subject, aliases: ALIASES });
}

export async function readMirrored(reading: Reading): Promise<CodePointMap<boolean>> {
  return binaryMap(
    rangesOf(await unicodeData(reading), ({ meta }) => meta.bidiMirrored === "Y" || undefined),
    reading,
  );
}

export async function readCompositionExclusions(reading: Reading): Promise<CodePointMap<boolean>> {
  const { rows } = await read(reading, "CompositionExclusions", standardParser);
  return binaryMap(
    rangesOf(rows, () => true),
    reading,
  );
}
