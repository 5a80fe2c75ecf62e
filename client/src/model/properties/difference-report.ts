import { getOrAdd } from "../collections.js";
import { countOf, formatNumber, oneLine } from "../text.js";
import { glyph, hex } from "./code-points.js";
import { type Difference, keyDifferences, type RangeDifference, rangeDifferences } from "./difference.js";
import { describeValue, type Property } from "./property.js";
import { table } from "./table.js";

/** A summary of more kinds of change than this says no more than the list. */
const MAX_SUMMARY_ROWS = 60;

function isListed(value: Difference["before"]): boolean {
  return value?.isDefault === false;
}

/** A new version mostly adds characters. Those are kept apart from the few that were reclassified. */
const SECTIONS: { title: string; holds: (difference: Difference) => boolean }[] = [
  { title: "Changed", holds: ({ before, after }) => isListed(before) && isListed(after) },
  { title: "Newly listed", holds: ({ before, after }) => !isListed(before) && isListed(after) },
  { title: "No longer listed", holds: ({ before, after }) => isListed(before) && !isListed(after) },
  { title: "Default changed", holds: ({ before, after }) => !isListed(before) && !isListed(after) },
];

function sizeOf(differences: RangeDifference[]): number {
  return differences.reduce((sum, { first, last }) => sum + last - first + 1, 0);
}

function transition({ before, after }: Difference): string {
  return `${describeValue(before)} → ${describeValue(after)}`;
}

function rangeRow(difference: RangeDifference): string[] {
  const { first, last } = difference;
  const ends = first === last ? [first] : [first, last];
  return [
    ends.map(hex).join(".."),
    transition(difference),
    formatNumber(last - first + 1),
    ends.every(glyph) ? ends.map(glyph).join("..") : "",
  ];
}

function summary(differences: RangeDifference[]): string[] {
  const groups = new Map<string, RangeDifference[]>();
  for (const difference of differences) getOrAdd(groups, transition(difference), () => []).push(difference);
  if (groups.size > MAX_SUMMARY_ROWS || groups.size === differences.length) return [];
  const sizes = [...groups].map(([name, group]) => ({ name, size: sizeOf(group) })).sort((a, b) => b.size - a.size);
  return [table([["Change", "Code points"], ...sizes.map(({ name, size }) => [name, formatNumber(size)])])];
}

export function differenceReport(before: Property, after: Property, title: string): string {
  const ranges = rangeDifferences(before, after);
  const keys = keyDifferences(before, after);
  const sections = SECTIONS.map((section) => ({
    title: section.title,
    differences: ranges.filter(section.holds),
  })).filter(({ differences }) => differences.length > 0);
  const parts = [oneLine(title)];
  if (ranges.length === 0) parts.push("No code point has a different value.");
  else {
    const counts = sections.map((section) => [section.title, formatNumber(sizeOf(section.differences))]);
    parts.push(`${countOf(sizeOf(ranges), "code point")} with a different value`, table(counts));
  }
  for (const { title: heading, differences } of sections) {
    parts.push(
      heading,
      ...summary(differences),
      table([["Code points", "Change", "Count"], ...differences.map(rangeRow)]),
    );
  }
  if (keys.length > 0)
    parts.push(
      `Sequences and names: ${formatNumber(keys.length)}`,
      table(keys.map((each) => [each.key, transition(each)])),
    );
  return `${parts.join("\n\n")}\n`;
}
