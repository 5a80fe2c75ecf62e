import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, isAbsolute, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from "esbuild";
import { API_BY_SPECIFIER } from "../rules/api-modules.js";
import { runtimeFile } from "./runtime-files.js";

export const COMMONJS = "ucd-commonjs";
const ASKING_ESBUILD = "asking";

/**
 * Leaves installed packages where they are, so their native addons and data files keep working,
 * and supplies the API where the workspace has no copy. `onPackage` hears of each package's entry file and folder.
 */
export function packagesPlugin(onPackage: (file: string, folder: string) => void): Plugin {
  return {
    name: "packages",
    setup(build) {
      const answers = new Map<string, Promise<OnResolveResult | undefined>>();
      build.onResolve({ filter: /.*/, namespace: COMMONJS }, ({ path }) => ({ path, external: true }));
      build.onResolve({ filter: /^[^.]/ }, (args) => {
        if (args.pluginData === ASKING_ESBUILD || isAbsolute(args.path) || isBuiltin(args.path)) return undefined;
        const key = JSON.stringify([args.resolveDir, args.path, args.kind]);
        if (!answers.has(key)) answers.set(key, resolvePackage(build, args, onPackage));
        return answers.get(key);
      });
      // Through `require`, any name can be imported from a CommonJS package, not only those that Node detects.
      build.onLoad({ filter: /.*/, namespace: COMMONJS }, ({ path }) => ({
        contents: `module.exports = require(${JSON.stringify(path)});`,
      }));
    },
  };
}

async function resolvePackage(
  build: PluginBuild,
  { path: specifier, resolveDir, importer, kind }: OnResolveArgs,
  onPackage: (file: string, folder: string) => void,
): Promise<OnResolveResult | undefined> {
  const external = (file: string): OnResolveResult => ({
    path: kind.startsWith("require") ? file : pathToFileURL(file).href,
    external: true,
  });
  const { path, errors } = await build.resolve(specifier, { resolveDir, importer, kind, pluginData: ASKING_ESBUILD });
  if (errors.length > 0 || path.endsWith(".d.ts")) {
    const api = API_BY_SPECIFIER.get(specifier);
    return api && external(runtimeFile(api.name));
  }
  if (!path.includes(`${sep}node_modules${sep}`) || !/\.(?:[cm]?js|node)$/.test(path)) return undefined;

  let folder = dirname(path);
  while (!existsSync(join(folder, "package.json")) && folder !== dirname(folder) && !folder.endsWith("node_modules"))
    folder = dirname(folder);
  onPackage(path, folder.endsWith("node_modules") ? dirname(path) : folder);
  return isEsModule(path, join(folder, "package.json")) || kind.startsWith("require")
    ? external(path)
    : { path, namespace: COMMONJS };
}

function isEsModule(file: string, manifest: string): boolean {
  if (!file.endsWith(".js")) return file.endsWith(".mjs");
  return existsSync(manifest) && /"type"\s*:\s*"module"/.test(readFileSync(manifest, "utf8"));
}
