import { readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { API_MODULES } from "../rules/api-modules.js";
import type { Build, CompiledFile } from "./build.js";
import { runtimeFile } from "./runtime-files.js";
import { stampOf } from "./stamps.js";

/** Package managers rewrite one of these on every install, which covers the packages that packages import. */
const INSTALL_RECORDS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];

/** What identifies all the code that a pipeline file can run: its own, this runtime's, and the installed packages'. */
export function codeIdentity({ module = "", prelude }: CompiledFile, { packages }: Build): string[] {
  return [
    ...[module, ...prelude].map((path) => basename(path)),
    // Each names the chunks that it imports by their hashes.
    ...API_MODULES.map(({ name }) => readFileSync(runtimeFile(name), "utf8")),
    ...packages.flatMap((folder) => {
      const nodeModules = folder.slice(0, folder.indexOf(`${sep}node_modules${sep}`)) + `${sep}node_modules`;
      const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
      return [...files, ...INSTALL_RECORDS.map((name) => join(nodeModules, name))].map(stampOf);
    }),
  ];
}
