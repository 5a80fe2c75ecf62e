import type { ModuleNote } from "./hooks/notes.js";
import { isRuntimeFile, isUsersFile } from "./runtime-files.js";

/** A file that was loaded, or that failed to. */
export interface LoadedModule {
  file: string;
  /** Changes when its code does. */
  version: string;
  /** By specifier. */
  imports: Map<string, NonNullable<ModuleNote["imports"]>>;
  exports?: string[];
  consulted: Set<string>;
  mentionsConsole: boolean;
  hasUnseenImports: boolean;
}

/** What this process has really loaded, and from where. It describes loading and never decides it. */
export class ModuleGraph {
  readonly #modules = new Map<string, LoadedModule>();
  readonly #receive: () => ModuleNote | undefined;

  /** `receive` gives the next note that another thread has sent, if one is waiting. */
  constructor(receive: () => ModuleNote | undefined) {
    this.#receive = receive;
  }

  add({ file, version, imports, exports, consulted = [], mentionsConsole, hasUnseenImports }: ModuleNote): void {
    const module = this.#moduleOf(file);
    module.version = version ?? module.version;
    module.exports = exports ?? module.exports;
    module.mentionsConsole ||= mentionsConsole === true;
    module.hasUnseenImports ||= hasUnseenImports === true;
    if (imports) module.imports.set(imports.specifier, imports);
    for (const path of consulted) module.consulted.add(path);
  }

  /** A file and all that it imports, directly or not, packages included. */
  reachedFrom(file: string): LoadedModule[] {
    return this.#walk(file, (other) => !isRuntimeFile(other));
  }

  /** The same, but only the user's own files. */
  usersModulesOf(file: string): LoadedModule[] {
    return this.#walk(file, isUsersFile);
  }

  #walk(start: string, follows: (file: string) => boolean): LoadedModule[] {
    for (let note = this.#receive(); note; note = this.#receive()) this.add(note);
    const reached = new Set([this.#moduleOf(start)]);
    for (const { imports } of reached) {
      for (const { file } of imports.values()) if (file && follows(file)) reached.add(this.#moduleOf(file));
    }
    return [...reached];
  }

  #moduleOf(file: string): LoadedModule {
    const module = this.#modules.get(file) ?? {
      file,
      version: "",
      imports: new Map(),
      consulted: new Set(),
      mentionsConsole: false,
      hasUnseenImports: false,
    };
    this.#modules.set(file, module);
    return module;
  }
}
