import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { TsConfigJsonResolved } from "get-tsconfig";
import { createPathsMatcher, parseTsconfig } from "get-tsconfig";
import { parse } from "jsonc-parser";
import { isInstalled } from "../runtime-files.js";

/** What the nearest `package.json` and `tsconfig.json` say of a folder's files. */
export interface FolderConfig {
  /** `"type": "module"`. */
  isModulePackage: boolean;
  compilerOptions: object;
  /** Where `paths` and `baseUrl` send a specifier, best first. */
  pathsOf: (specifier: string) => string[];
  /** The files that this was read from, and the nearer ones that are absent. */
  consulted: string[];
}

const NO_CONFIG: FolderConfig = { isModulePackage: false, compilerOptions: {}, pathsOf: () => [], consulted: [] };

/** Like Node's own reading of `package.json`, this lasts as long as the process, which is one run. */
const configs = new Map<string, FolderConfig>();

export function configOf(folder: string): FolderConfig {
  const config = configs.get(folder) ?? readConfig(folder);
  configs.set(folder, config);
  return config;
}

function readConfig(folder: string): FolderConfig {
  const isTop = dirname(folder) === folder || folder.endsWith("node_modules");
  const config = { ...(isTop ? NO_CONFIG : configOf(dirname(folder))) };
  const manifest = join(folder, "package.json");
  const tsconfigs = isInstalled(manifest) ? [] : [join(folder, "tsconfig.json"), join(folder, "jsconfig.json")];
  config.consulted = [...config.consulted, manifest, ...tsconfigs];

  if (existsSync(manifest)) config.isModulePackage = readJson<{ type?: string }>(manifest).type === "module";

  const tsconfig = tsconfigs.find((path) => existsSync(path));
  if (tsconfig) {
    const settings = readTsconfig(tsconfig, config.consulted);
    config.compilerOptions = settings.compilerOptions ?? {};
    config.pathsOf = createPathsMatcher({ path: tsconfig, config: settings }) ?? NO_CONFIG.pathsOf;
  }
  return config;
}

/** Adds the files that it extends to `consulted`. */
function readTsconfig(path: string, consulted: string[]): TsConfigJsonResolved {
  const fileSystemCalls = new Map<string, string>();
  try {
    return parseTsconfig(path, fileSystemCalls);
  } catch {
    // It extends a package that is not installed yet, which a pipeline seldom needs.
    return readJson(path);
  } finally {
    for (const call of fileSystemCalls.keys()) {
      const [, file] = /^\w+:(.*\.json)(?::utf8)?$/.exec(call) ?? [];
      if (file) consulted.push(resolve(file));
    }
  }
}

function readJson<Shape>(path: string): Shape {
  return (parse(readFileSync(path, "utf8")) ?? {}) as Shape;
}
