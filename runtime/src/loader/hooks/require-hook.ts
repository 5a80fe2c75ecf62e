import Module, { createRequire, isBuiltin } from "node:module";
import { isModuleNamespaceObject } from "node:util/types";
import { stampOf } from "../../disk/file-stamp.js";
import { isRuntimeFile, isUsersFile } from "../runtime-files.js";
import { FileSearch } from "./find-file.js";
import type { TakeNote } from "./notes.js";
import type { Sources } from "./sources.js";
import { isTypeScript, loaderOf } from "./sources.js";

/** The method that every TypeScript runner relies on, though Node does not document it. */
interface CompilingModule extends Module {
  _compile: (code: string, file: string) => void;
}

/** Gives `require` the same specifiers and languages as `import`, and notes what it loads. */
export function hookRequire(sources: Sources, takeNote: TakeNote): void {
  for (const extension of [".ts", ".cts", ".mts", ".tsx", ".jsx"]) {
    // Not enumerable, or Node would try these extensions for every package.
    Object.defineProperty(require.extensions, extension, {
      configurable: true,
      writable: true,
      enumerable: false,
      value: (module: CompilingModule, file: string) =>
        module._compile(sources.compiled(file, loaderOf(file) ?? "ts", true).code, file),
    });
  }

  const nodeRequire = Module.prototype.require;
  const noted = new Set<string>();
  Module.prototype.require = function (this: Module | undefined, specifier: string): unknown {
    const importer = this?.filename;
    if (!importer || isRuntimeFile(importer) || typeof specifier !== "string" || isBuiltin(specifier))
      return nodeRequire.call(this, specifier);

    const search = isUsersFile(importer) || isTypeScript(importer) ? new FileSearch(specifier, importer) : undefined;
    const byNode = resolveQuietly(specifier, importer);
    const file = byNode ?? resolveQuietly(search?.beforeNode() ?? search?.afterNode(), importer);
    takeNote({ file: importer, imports: { specifier, file }, consulted: search?.consulted });
    const isFirst = file !== undefined && !noted.has(file) && !isRuntimeFile(file);
    if (isFirst) {
      noted.add(file);
      takeNote({ file, version: stampOf(file) });
    }

    const exports: unknown = nodeRequire.call(this, byNode || !file ? specifier : file);
    if (isFirst && isModuleNamespaceObject(exports)) takeNote({ file, hasUnseenImports: true });
    return exports;
  } as Module["require"];
}

function resolveQuietly(specifier: string | undefined, importer: string): string | undefined {
  try {
    return specifier && createRequire(importer).resolve(specifier);
  } catch {
    return undefined;
  }
}
