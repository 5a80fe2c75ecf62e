import { stampOf } from "../disk/file-stamp.js";
import type { LoadedModule } from "./module-graph.js";
import { runtimeFile } from "./runtime-files.js";

/** What identifies this runtime and these modules: the text of each, and what each of its imports turned out to mean. */
export function codeIdentity(modules: readonly LoadedModule[]): string[] {
  const facts = modules.flatMap(({ file, version, imports }) => [
    JSON.stringify([file, version]),
    ...[...imports.values()].map((imported) => JSON.stringify([file, imported.specifier, imported.file])),
  ]);
  // Imports are resolved side by side, so their order varies.
  return [stampOf(runtimeFile("core")), ...facts.sort()];
}
