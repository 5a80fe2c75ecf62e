import { realpathSync } from "node:fs";
import type { LoadFnOutput, LoadHookContext, ResolveFnOutput, ResolveHookContext } from "node:module";
import { isBuiltin } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { stampOf } from "../../disk/file-stamp.js";
import type { SourceLocation } from "../../protocol/results.js";
import { API_BY_SPECIFIER } from "../../rules/api-modules.js";
import { locationOfText, withLocation } from "../load-error.js";
import { RUNTIME_URL } from "../runtime-files.js";
import { commonJsFacade, requiringModule, typesFacade } from "./facades.js";
import { FileSearch, isPath } from "./find-file.js";
import type { ImportedNames } from "./module-shape.js";
import type { TakeNote } from "./notes.js";
import { readsUnseen } from "./notes.js";
import type { Sources } from "./sources.js";
import { isDeclaredEsModule, isTypeScript, loaderOf } from "./sources.js";

/** Node's own hooks answer at once in the main thread, and with a promise in a thread of their own. */
type Answer<Value> = Value | Promise<Value>;
type NextResolve = (specifier: string, context?: Partial<ResolveHookContext>) => Answer<ResolveFnOutput>;
type NextLoad = (url: string, context?: Partial<LoadHookContext>) => Answer<LoadFnOutput>;

const NOT_FOUND = ["ERR_MODULE_NOT_FOUND", "ERR_UNSUPPORTED_DIR_IMPORT"];

/** Node's module hooks. Node still links and evaluates every module, and resolves every package. */
export class ImportHooks {
  readonly #sources: Sources;
  readonly #takeNote: TakeNote;
  /** Where the API was found, by folder and specifier. Failing to find a package is slow, and every file asks. */
  readonly #apiModules = new Map<string, ResolveFnOutput>();

  constructor(sources: Sources, takeNote: TakeNote) {
    this.#sources = sources;
    this.#takeNote = takeNote;
  }

  readonly resolve = (specifier: string, context: ResolveHookContext, next: NextResolve): Answer<ResolveFnOutput> => {
    const importer = fileOf(context.parentURL);
    if (importer && readsUnseen(specifier)) this.#takeNote({ file: importer, isOpaque: true });
    if (!importer || isBuiltin(specifier) || isRequire(context)) return next(specifier, context);

    const module = this.#sources.script(importer);
    const wanted = module?.imports.find(([source]) => source === specifier)?.[1];
    const search = module && new FileSearch(specifier, importer);
    const noteImport = (file?: string): void =>
      this.#takeNote({
        file: importer,
        imports: { specifier, file, names: wanted?.named.filter((name) => !wanted.passedOn.includes(name)) },
        consulted: search?.consulted,
      });

    return settle(
      () => (search ? this.#find(specifier, importer, search, (url) => next(url, context)) : next(specifier, context)),
      (found) => {
        const file = fileOf(found.url);
        noteImport(found.url.startsWith("file:") ? fileURLToPath(found.url) : undefined);
        const facade =
          file && wanted && !context.importAttributes?.type && this.#facade(found, file, importer, specifier, wanted);
        return facade ? { url: facade, shortCircuit: true } : { ...found, shortCircuit: true };
      },
      (error) => {
        noteImport();
        throw error;
      },
    );
  };

  readonly load = (url: string, context: LoadHookContext, next: NextLoad): Answer<LoadFnOutput> => {
    const file = fileOf(url);
    if (!file || isRequire(context)) return next(url, context);
    const loader = loaderOf(file, context.importAttributes?.type);
    if (!loader) {
      this.#takeNote({ file, version: stampOf(file) });
      return next(url, context);
    }

    const { code, exports } = this.#sources.compiled(file, loader);
    const isData = loader === "json" || loader === "text" || loader === "binary";
    if (isData || this.#sources.isEsModule(file)) return { format: "module", source: code, shortCircuit: true };
    if (loader === "js") return next(url, { ...context, format: "commonjs" });
    return { format: "module", source: requiringModule(file, exports), shortCircuit: true };
  };

  #find(specifier: string, importer: string, search: FileSearch, next: NextResolve): Answer<ResolveFnOutput> {
    const apiKey = API_BY_SPECIFIER.has(specifier) ? `${specifier} ${dirname(importer)}` : undefined;
    const known = apiKey && this.#apiModules.get(apiKey);
    if (known) return known;
    const remember = (found: ResolveFnOutput): ResolveFnOutput => {
      if (apiKey) this.#apiModules.set(apiKey, found);
      return found;
    };

    const file = search.beforeNode();
    return settle(
      () => next(file ? pathToFileURL(file).href : specifier),
      remember,
      (error) => {
        const { code = "", url } = error as { code?: string; url?: string };
        const fallback = search.afterNode(fileOf(url));
        if (fallback) return settle(() => next(pathToFileURL(fallback).href), remember);
        // The error itself is kept, since `import.meta.resolve` answers with the URL in it.
        const failure = error as Error;
        if (NOT_FOUND.includes(code))
          failure.message = `Cannot find "${specifier}".${isPath(specifier) ? "" : " Is it installed?"}`;
        throw withLocation(failure, locationOfImport(importer, specifier));
      },
    );
  }

  #facade(
    { url, format }: ResolveFnOutput,
    file: string,
    importer: string,
    specifier: string,
    wanted: ImportedNames,
  ): string | undefined {
    if (wanted.named.length + wanted.members.length === 0) return undefined;
    const module = this.#sources.script(file);
    const isCommonJs = module ? !this.#sources.isEsModule(file) : !loaderOf(file) && format !== "module";
    if (isCommonJs) {
      // TypeScript's rule: only a declared ES module gets the default that Node gives.
      const unwrapsDefault = !isDeclaredEsModule(importer);
      return commonJsFacade(url, specifier, wanted, unwrapsDefault);
    }
    if (!module || !isTypeScript(importer) || wanted.passedOn.length === 0) return undefined;
    const exported = this.#exportsOf(file);
    const types = exported ? wanted.passedOn.filter((name) => !exported.includes(name)) : [];
    return types.length > 0 ? typesFacade(url, types, module.exports.includes("default")) : undefined;
  }

  /** `undefined` when some come from a package. */
  #exportsOf(file: string, visited = new Set<string>()): string[] | undefined {
    if (visited.has(file)) return [];
    visited.add(file);
    const module = this.#sources.script(file);
    if (!module?.isEsModule) return undefined;
    const names = [...module.exports];
    for (const specifier of module.exportsAllOf) {
      const other = new FileSearch(specifier, file).beforeNode();
      const more = other && this.#exportsOf(realpathSync(other), visited);
      if (!more) return undefined;
      names.push(...more);
    }
    return names;
  }
}

/** `undefined` for a URL that is not a file's, or that is this runtime's. */
function fileOf(url: string | undefined): string | undefined {
  return url?.startsWith("file:") && !url.startsWith(RUNTIME_URL) ? fileURLToPath(url) : undefined;
}

/** Newer Nodes send `require` through these hooks too. It has a hook of its own, which works on all of them. */
function isRequire({ conditions }: { conditions?: Iterable<string> }): boolean {
  return [...(conditions ?? [])].includes("require");
}

function locationOfImport(importer: string, specifier: string): SourceLocation {
  return locationOfText(importer, [`"${specifier}"`, `'${specifier}'`]);
}

/** `then` for an answer that may not be a promise. */
function settle<Value>(
  ask: () => Answer<Value>,
  onValue: (value: Value) => Answer<Value>,
  onError?: (error: unknown) => Answer<Value>,
): Answer<Value> {
  let answer: Answer<Value>;
  try {
    answer = ask();
  } catch (error) {
    if (!onError) throw error;
    return onError(error);
  }
  return answer instanceof Promise ? answer.then(onValue, onError) : onValue(answer);
}
