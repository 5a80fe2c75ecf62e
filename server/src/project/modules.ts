import { isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { API_BY_SPECIFIER } from "../../../runtime/src/rules/api-modules.js";
import { cached } from "./cached.js";
import type { Compiler } from "./compiler.js";
import type { Configs } from "./configs.js";
import type { Documents } from "./documents.js";
import { canonicalPath } from "../../../runtime/src/disk/file-identity.js";
import { isStringLiteral, NodeFlags, type SourceFile } from "./syntax.js";

export type ImportTarget =
  | { kind: "api"; name: string }
  | { kind: "file"; file: string }
  | { kind: "builtin" }
  | { kind: "package" }
  | { kind: "unresolved" };

export interface SourceModule {
  file: string;
  /** Absent for a file that cannot be read, or for data too large to hold ids. */
  tree?: SourceFile;
  hasSyntaxError: boolean;
  imports: Map<string, ImportTarget>;
}

const MAX_JSON_LENGTH = 1_000_000;
/** Imports further than this from a pipeline file are unknown to it. */
const MAX_IMPORT_DEPTH = 24;
const UNSAVED_SUFFIXES = ["", ".ts", ".mts", ".js", ".mjs"];

/** Parses workspace files and resolves their imports, each once until it changes. */
export class Modules {
  readonly #compiler: Compiler;
  readonly #configs: Configs;
  readonly #documents: Documents;
  readonly #modules = new Map<string, Promise<SourceModule>>();
  readonly #targets = new Map<string, Promise<ImportTarget>>();

  constructor(compiler: Compiler, configs: Configs, documents: Documents) {
    this.#compiler = compiler;
    this.#configs = configs;
    this.#documents = documents;
  }

  /** Tells whether the file had been loaded. */
  forget(file: string): boolean {
    return this.#modules.delete(file);
  }

  forgetAll(): void {
    this.#modules.clear();
    this.#targets.clear();
  }

  /** `entry` and the workspace files that it imports, directly or not. */
  async loadGraph(entry: string): Promise<Map<string, SourceModule>> {
    const graph = new Map<string, SourceModule>();
    let files = [entry];
    for (let depth = 0; files.length > 0 && depth < MAX_IMPORT_DEPTH; depth++) {
      const level = await Promise.all(files.map((file) => cached(this.#modules, file, () => this.#load(file))));
      for (const module of level) graph.set(module.file, module);
      const targets = level.flatMap((module) => [...module.imports.values()]);
      files = [
        ...new Set(
          targets.flatMap((target) => (target.kind === "file" && !graph.has(target.file) ? [target.file] : [])),
        ),
      ];
    }
    return graph;
  }

  async #load(file: string): Promise<SourceModule> {
    const text = this.#documents.text(file);
    if (text === undefined || (file.endsWith(".json") && text.length > MAX_JSON_LENGTH)) {
      return { file, hasSyntaxError: false, imports: new Map() };
    }
    const tree = await this.#compiler.use(async ({ api }) => {
      const lease = await api.createSourceFile(file, text);
      // The tree is a copy, so the compiler need not keep its own.
      lease.dispose().catch(() => {});
      return lease.sourceFile;
    });
    const specifiers = tree.imports.filter(isStringLiteral).map((literal) => literal.text);
    const imports = await Promise.all(
      specifiers.map(async (name) => [name, await this.#target(name, dirname(file))] as const),
    );
    return {
      file,
      tree,
      hasSyntaxError: (tree.flags & NodeFlags.ThisNodeOrAnySubNodesHasError) !== 0,
      imports: new Map(imports),
    };
  }

  async #target(specifier: string, folder: string): Promise<ImportTarget> {
    const api = API_BY_SPECIFIER.get(specifier);
    if (api) return { kind: "api", name: api.name };
    if (isBuiltin(specifier)) return { kind: "builtin" };
    const target = await cached(this.#targets, `${folder}\0${specifier}`, () => this.#resolve(specifier, folder));
    return target.kind === "unresolved" ? this.#unsavedTarget(specifier, folder) : target;
  }

  async #resolve(specifier: string, folder: string): Promise<ImportTarget> {
    const { options } = await this.#configs.forLoading(folder);
    const { resolvedModule } = await this.#compiler.use(async (process) => {
      const resolver = await process.resolver(options);
      return resolver.resolveModuleName(specifier, folder);
    });
    if (!resolvedModule) return { kind: "unresolved" };
    const file = canonicalPath(resolvedModule.resolvedFileName);
    return /[\\/]node_modules[\\/]/.test(file) ? { kind: "package" } : { kind: "file", file };
  }

  /** A buffer that has never been saved is invisible to the compiler's resolver. */
  #unsavedTarget(specifier: string, folder: string): ImportTarget {
    const stem = resolve(folder, specifier.replace(/\.m?js$/, ""));
    const file = UNSAVED_SUFFIXES.map((suffix) => stem + suffix).find((candidate) => this.#documents.isOpen(candidate));
    return file && specifier.startsWith(".") ? { kind: "file", file } : { kind: "unresolved" };
  }
}
