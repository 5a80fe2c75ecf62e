export { createDeduplicateTransform, deduplicateRows } from "./deduplicate.js";
export type { DeduplicateOptions, DeduplicateStrategy, DeduplicateTransformOptions } from "./deduplicate.js";
export { createExpandRangesTransform, expandRanges } from "./expand-ranges.js";
export type { ExpandRangesOptions, ExpandRangesTransformOptions } from "./expand-ranges.js";
export { createNormalizeTransform, normalizeCodePoints } from "./normalize.js";
export { createSortTransform, sortByCodePoint } from "./sort.js";
export type { SortDirection, SortOptions, SortTransformOptions } from "./sort.js";
