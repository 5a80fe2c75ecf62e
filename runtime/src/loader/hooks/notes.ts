/** What the hooks tell of a module. Each member that is set adds to what is known. */
export interface ModuleNote {
  file: string;
  /** Changes when its code does. */
  version?: string;
  /** One of its imports. `file` is absent when nothing was found; `names` are those that it uses. */
  imports?: { specifier: string; file?: string; names?: string[] };
  /** Its exports, when its text names them all. */
  exports?: string[];
  /** Other paths that decided what it means, whether or not they exist. */
  consulted?: string[];
  mentionsConsole?: boolean;
  /** It loaded code that the hooks cannot follow. */
  hasUnseenImports?: boolean;
}

export type TakeNote = (note: ModuleNote) => void;
