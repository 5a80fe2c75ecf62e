import { distance } from "fastest-levenshtein";

const LISTED_NAMES = 8;

/** Distinct candidates, the most like `name` first. */
export function nearestNames(name: string, candidates: Iterable<string>): string[] {
  const wanted = name.toLowerCase();
  return [...new Set(candidates)]
    .map((candidate) => ({ candidate, edits: distance(wanted, candidate.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits)
    .map(({ candidate }) => candidate);
}

/** Sentences that say what exists instead of `name`, with a leading space; empty when nothing does. */
export function suggestInstead(name: string, candidates: Iterable<string>): string {
  const [nearest, ...others] = nearestNames(name, candidates);
  if (nearest === undefined) return "";
  const listed = others
    .slice(0, LISTED_NAMES)
    .map((other) => `"${other}"`)
    .join(", ");
  const more = others.length > LISTED_NAMES ? ` and ${others.length - LISTED_NAMES} more` : "";
  return ` Did you mean "${nearest}"?${listed ? ` Others: ${listed}${more}.` : ""}`;
}
