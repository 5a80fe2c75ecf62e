import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve, sep } from "node:path";
import { parse } from "jsonc-parser";

const CONFIGS = ["tsconfig.json", "jsconfig.json"];

/** What else, besides the sources themselves, decides how they resolve and compile. A path may be absent today. */
export function resolutionInputs(sources: Iterable<string>): Set<string> {
  const paths = new Set<string>();
  for (const source of sources) {
    paths.add(dirname(source) + sep);
    if (basename(source).startsWith("index.")) paths.add(dirname(dirname(source)) + sep);
    for (let folder = dirname(source); !paths.has(join(folder, "package.json")); folder = dirname(folder)) {
      for (const name of ["package.json", "node_modules", "node_modules/@ucdjs"]) paths.add(join(folder, name));
      for (const name of CONFIGS) addConfig(join(folder, name), paths);
    }
  }
  return paths;
}

/** esbuild does not report the configurations that it read. */
function addConfig(config: string, paths: Set<string>): void {
  if (paths.has(config)) return;
  paths.add(config);
  if (!existsSync(config)) return;
  const bases: unknown[] = [(parse(readFileSync(config, "utf8")) as { extends?: unknown } | undefined)?.extends].flat();
  for (const base of bases.filter((name) => typeof name === "string")) {
    const name = base.endsWith(".json") ? base : `${base}.json`;
    const folders = base.startsWith(".") ? [dirname(config)] : (createRequire(config).resolve.paths(base) ?? []);
    const found = folders
      .flatMap((folder) => [resolve(folder, name), resolve(folder, base, "tsconfig.json")])
      .find((path) => existsSync(path));
    if (found) addConfig(found, paths);
  }
}
