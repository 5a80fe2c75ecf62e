export type { OutputFile } from "../protocol/results.js";
export { runRoute, runRoute as runTable, type RouteTestOptions, type TestRun } from "./run-route.js";
export { runTransform, type TransformTestOptions } from "./run-transform.js";
