import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildFailure, Message, OutputFile } from "esbuild";
import * as esbuild from "esbuild";
import { replaceFile } from "../disk/replace-file.js";
import { API_MODULES } from "../rules/api-modules.js";
import type { Build, CompiledFile, CompileFailure } from "./build.js";
import { ImportGraph } from "./import-graph.js";
import { packagesPlugin } from "./packages-plugin.js";
import { resolutionInputs } from "./resolution-inputs.js";
import { runtimeFile } from "./runtime-files.js";
import type { SourceNotes } from "./sources-plugin.js";
import { IMPORT_META, sourcesPlugin } from "./sources-plugin.js";
import { stampOf } from "./stamps.js";

interface Compilation {
  root: string;
  outdir: string;
  broken: Map<string, CompileFailure>;
  notes: SourceNotes;
  packages: Set<string>;
  /** Files that the build depends on and that are not sources. */
  others: Set<string>;
}

/** Compiles the files together, so a module that several of them import is evaluated once. */
export async function compile(root: string, sources: readonly string[], outdir: string): Promise<Build> {
  const notes: SourceNotes = { stamps: new Map(), consoleUsers: new Set() };
  const others = new Set(API_MODULES.map(({ name }) => runtimeFile(name)));
  const compilation: Compilation = { root, outdir, broken: new Map(), notes, packages: new Set(), others };
  const files = await compileGroup(sources, compilation).finally(() => void esbuild.stop());
  const otherStamps = [...others, ...resolutionInputs(notes.stamps.keys())].map((path) => [path, stampOf(path)]);
  return {
    files,
    packages: [...compilation.packages].sort(),
    consoleUsers: [...notes.consoleUsers],
    stamps: Object.fromEntries([...otherStamps, ...notes.stamps]) as Build["stamps"],
    hasErrors: compilation.broken.size > 0,
  };
}

async function compileGroup(sources: readonly string[], compilation: Compilation): Promise<CompiledFile[]> {
  const { root, broken, notes } = compilation;
  try {
    return await compileInOrder(sources, compilation);
  } catch (error) {
    const failures = (error as Partial<BuildFailure>).errors?.map((message) => failureOf(message, root));
    if (!failures?.[0]) throw error;
    const known = broken.size;
    for (const failure of failures) {
      const path = failure.location?.path ?? "";
      if (notes.stamps.has(path) && !broken.has(path)) broken.set(path, failure);
    }
    if (broken.size > known) return compileGroup(sources, compilation);
    // The fault is in no source file but, say, in a package.json. Halving finds the files that it concerns.
    if (sources.length > 1) {
      const half = sources.length >> 1;
      return [
        ...(await compileGroup(sources.slice(0, half), compilation)),
        ...(await compileGroup(sources.slice(half), compilation)),
      ];
    }
    const [source = ""] = sources;
    broken.set(source, failures[0]);
    return [{ source, failure: failures[0], prelude: [], inputs: [source, failures[0].location?.path ?? source] }];
  }
}

/**
 * esbuild evaluates shared chunks and packages ahead of a file's other imports, whatever their order in the source.
 * Where that could matter, each imported file becomes an entry point, for the loader to import in Node's order.
 */
async function compileInOrder(sources: readonly string[], compilation: Compilation): Promise<CompiledFile[]> {
  const first = await bundle(sources, compilation);
  const preludes = sources
    .map((source) => first.graph.evaluatedBefore(source))
    .map((prelude) => (prelude.length > 1 ? prelude : []));
  const entryPoints = new Set([...sources, ...preludes.flat().filter((item) => isAbsolute(item))]);
  const { graph, outputFiles } =
    entryPoints.size > sources.length ? await bundle([...entryPoints], compilation) : first;

  for (const output of outputFiles) {
    const { path } = output;
    const contents = path.endsWith(".map") ? withAbsoluteSources(output) : output.contents;
    if (!existsSync(path) || !readFileSync(path).equals(contents)) replaceFile(path, contents);
    compilation.others.add(path);
  }
  for (const folder of graph.spelledFolders()) compilation.others.add(folder + sep);
  return sources.map((source, index) => ({
    source,
    module: graph.moduleOf(source),
    prelude:
      preludes[index]?.map((item) => (isAbsolute(item) ? pathToFileURL(graph.moduleOf(item) ?? "").href : item)) ?? [],
    inputs: graph.inputsOf(source),
  }));
}

async function bundle(
  sources: readonly string[],
  { root, outdir, broken, notes, packages, others }: Compilation,
): Promise<{ graph: ImportGraph; outputFiles: OutputFile[] }> {
  const { metafile, outputFiles } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: [...sources],
    outdir,
    entryNames: "[hash]",
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: `node${process.versions.node}`,
    conditions: [],
    // A debugger should find every variable, and `sideEffects: false` must not drop an import that Node would run.
    treeShaking: false,
    ignoreAnnotations: true,
    sourcemap: "linked",
    sourcesContent: false,
    define: { "import.meta": IMPORT_META },
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
    metafile: true,
    write: false,
    logLevel: "silent",
    plugins: [
      sourcesPlugin(broken, notes),
      packagesPlugin((file, folder) => {
        packages.add(folder);
        others.add(file).add(join(folder, "package.json"));
      }),
    ],
  });
  return { graph: new ImportGraph(root, metafile, (path) => notes.stamps.has(path)), outputFiles };
}

/** esbuild percent-encodes relative sources, and VS Code's debugger decodes only `file:` URLs. */
function withAbsoluteSources({ path, text }: OutputFile): Uint8Array {
  const map = JSON.parse(text) as { sources: string[] };
  return Buffer.from(
    JSON.stringify({ ...map, sources: map.sources.map((source) => new URL(source, pathToFileURL(path)).href) }),
  );
}

function failureOf({ text, location }: Message, root: string): CompileFailure {
  if (!location) return { message: text };
  // esbuild counts columns in bytes.
  const column = Buffer.from(location.lineText).toString("utf8", 0, location.column).length + 1;
  return { message: text, location: { path: resolve(root, location.file), line: location.line, column } };
}
