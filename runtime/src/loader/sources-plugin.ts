import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";
import type { CompileFailure } from "./build.js";
import { stampOf } from "./stamps.js";

/** What `import.meta` is replaced with. In a bundle it would otherwise describe the bundle. */
export const IMPORT_META = "__ucd_import_meta";

const VIRTUAL = "ucd-virtual";

export interface SourceNotes {
  /** The stamp of each file, taken before it was read. */
  stamps: Map<string, string>;
  consoleUsers: Set<string>;
}

/**
 * Reads the workspace's files. A file in `broken` becomes a module that throws its compile error,
 * so exactly the pipeline files that import it fail.
 */
export function sourcesPlugin(broken: ReadonlyMap<string, CompileFailure>, notes: SourceNotes): Plugin {
  return {
    name: "sources",
    setup(build) {
      build.onResolve({ filter: /^ucd-virtual:/ }, ({ path, importer }) => ({
        path: path.endsWith("meta") ? importer : "any",
        namespace: VIRTUAL,
      }));
      build.onLoad({ filter: /.*/, namespace: VIRTUAL }, ({ path }) => ({
        contents: path === "any" ? "module.exports = {};" : metaModule(path),
      }));
      build.onLoad({ filter: /\.(?:[cm]?[jt]sx?|json|txt)$/, namespace: "file" }, ({ path }) => {
        notes.stamps.set(path, stampOf(path));
        const failure = broken.get(path);
        if (failure) return { contents: throwingModule(failure), loader: "js" };
        const contents = readFileSync(path, "utf8");
        if (/\.(?:json|txt)$/.test(path)) return { contents, loader: "default" };
        if (/\bconsole\b/.test(contents)) notes.consoleUsers.add(path);
        return { contents: withOwnLocation(path, contents), loader: "default" };
      });
    },
  };
}

/** Lets a file find its own folder rather than the bundle's. No line moves. */
function withOwnLocation(path: string, contents: string): string {
  const isCommonJs =
    /\.c[jt]s$/.test(path) || (path.endsWith(".js") && /\bmodule\.exports\b|^exports\./m.test(contents));
  if (!isCommonJs)
    return /\bimport\s*\.\s*meta\b/.test(contents)
      ? `${contents}\n;import ${IMPORT_META} from "${VIRTUAL}:meta";`
      : contents;
  if (!/\b__(?:dir|file)name\b/.test(contents)) return contents;
  return `var __filename = ${JSON.stringify(path)}, __dirname = ${JSON.stringify(dirname(path))}; ${contents.replace(/^#!/, "//")}`;
}

function metaModule(file: string): string {
  return `
    import { createRequire } from "node:module";
    import { pathToFileURL } from "node:url";
    const meta = ${JSON.stringify({ url: pathToFileURL(file).href, filename: file, dirname: dirname(file) })};
    meta.resolve = (name) => /^[./]|:/.test(name) ? new URL(name, meta.url).href : pathToFileURL(createRequire(meta.url).resolve(name)).href;
    export default meta;`;
}

function throwingModule(failure: CompileFailure): string {
  return `export * from "${VIRTUAL}:any"; export default undefined; throw ${JSON.stringify({ compileFailure: failure })};`;
}
