/** A pipeline file, compiled. */
export interface CompiledFile {
  source: string;
  /** The module to import. Its name is a hash of its code and of all that it imports from the workspace. */
  module?: string;
  /** The URLs to import before it, in this order. */
  prelude: string[];
  /** Why there is no module. */
  failure?: CompileFailure;
  /** The workspace files that it imports, directly or not, and itself. */
  inputs: string[];
}

export interface CompileFailure {
  message: string;
  location?: { path: string; line: number; column: number };
}

export interface Build {
  files: CompiledFile[];
  /** The folders of the installed packages that the files import. */
  packages: string[];
  /** The workspace files that mention `console`. */
  consoleUsers: string[];
  /** What the build depends on: it is current while each path has this stamp. */
  stamps: Record<string, string>;
  /** An error may be about a file that is absent, which no stamp would notice arriving. */
  hasErrors: boolean;
}
