export { toCodePointMap } from "./results/property-json.js";
export { lookup, type Lookup } from "./values/lookup.js";
export { type CodePointEntry, CodePointMap } from "./values/map.js";
export type { ValueRange } from "./values/runs.js";
export { type CodePointRange, CodePointSet } from "./values/set.js";
