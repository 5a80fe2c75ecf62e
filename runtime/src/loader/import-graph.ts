import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Metafile } from "esbuild";
import { orderByDependencies } from "../rules/dependency-order.js";
import { isSourceFile } from "../rules/projects.js";
import { COMMONJS } from "./packages-plugin.js";
import { RUNTIME_URL } from "./runtime-files.js";

/** Answers questions about one esbuild run. Its keys are esbuild's: paths relative to the root, or names in a namespace. */
export class ImportGraph {
  readonly #root: string;
  readonly #inputs: Metafile["inputs"];
  readonly #entries = new Map<string, { key: string; module: string }>();
  readonly #isSource: (path: string) => boolean;

  constructor(root: string, { inputs, outputs }: Metafile, isSource: (path: string) => boolean) {
    this.#root = root;
    this.#inputs = inputs;
    this.#isSource = isSource;
    for (const [output, { entryPoint }] of Object.entries(outputs)) {
      if (entryPoint) this.#entries.set(resolve(root, entryPoint), { key: entryPoint, module: resolve(root, output) });
    }
  }

  /** The compiled module of an entry point. */
  moduleOf(source: string): string | undefined {
    return this.#entries.get(source)?.module;
  }

  /** An entry point, and the workspace files that it imports in any way. */
  inputsOf(source: string): string[] {
    const { order } = this.#walk(source, ({ external }) => !external);
    return order.map((key) => resolve(this.#root, key)).filter(this.#isSource);
  }

  /**
   * What Node would evaluate before an entry point, in that order: the paths of workspace code and the URLs of packages.
   * Nothing when imports form a cycle, whose order only the bundler gets right.
   */
  evaluatedBefore(source: string): string[] {
    const { order, cycles } = this.#walk(
      source,
      ({ kind, external, path }) => kind === "import-statement" && (!external || path.startsWith("file:")),
    );
    return cycles.length > 0
      ? []
      : order.slice(0, -1).flatMap((key) => {
          if (key.startsWith("file:")) return key.startsWith(RUNTIME_URL) ? [] : key;
          if (key.startsWith(`${COMMONJS}:`))
            return key.endsWith("js") ? pathToFileURL(key.slice(COMMONJS.length + 1)).href : [];
          const path = resolve(this.#root, key);
          return this.#isSource(path) && isSourceFile(path) ? path : [];
        });
  }

  /** The folders that relative imports spell. Through a symbolic link, that is not where the imported file is. */
  spelledFolders(): string[] {
    return Object.entries(this.#inputs).flatMap(([importer, { imports }]) =>
      imports.flatMap(({ original }) =>
        original?.startsWith(".") ? dirname(resolve(this.#root, dirname(importer), original)) : [],
      ),
    );
  }

  #walk(
    source: string,
    follows: (record: Metafile["inputs"][string]["imports"][number]) => boolean,
  ): { order: string[]; cycles: string[][] } {
    const entry = this.#entries.get(source)?.key ?? "";
    return orderByDependencies(
      [entry],
      (key) => this.#inputs[key]?.imports.filter(follows).map(({ path }) => path) ?? [],
    );
  }
}
