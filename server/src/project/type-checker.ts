import { normalize } from "node:path";
import type { ProjectId, Snapshot } from "typescript/async";
import { createFileSystemLayer } from "typescript/fs";
import { isPipelineFile } from "./file-kinds.js";
import type { Compiler, CompilerProcess } from "./compiler.js";
import type { Configs } from "./configs.js";
import type { Documents } from "./documents.js";
import type { Problem } from "./problem.js";
import { describeProgram, ProgramGroups } from "./program-groups.js";
import { typeProblems } from "./type-problems.js";

/** The compiler's view of the open files. Edits update it; anything else replaces it. */
interface LiveState {
  process: CompilerProcess;
  snapshot: Snapshot;
  programOf: Map<string, ProjectId>;
}

/** Type-checks open pipeline files incrementally, and closed ones in programs that are dropped afterwards. */
export class TypeChecker {
  readonly #compiler: Compiler;
  readonly #documents: Documents;
  readonly #groups: ProgramGroups;
  readonly #edited = new Set<string>();
  #live: LiveState | undefined;
  #outdated = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(compiler: Compiler, configs: Configs, documents: Documents) {
    this.#compiler = compiler;
    this.#documents = documents;
    this.#groups = new ProgramGroups(compiler, configs);
  }

  bufferEdited(file: string): void {
    this.#edited.add(file);
  }

  /** For a change on disk, or in which files are open. */
  reset(): void {
    this.#outdated = true;
  }

  checkOpen(file: string): Promise<Problem[]> {
    const checked = this.#queue.then(() => this.#compiler.use(async (process) => {
      const { snapshot, programOf } = await this.#update(process, file);
      return typeProblems(snapshot.getProgram(programOf.get(file)!)!, [file]);
    }));
    this.#queue = checked.catch(() => this.reset());
    return checked;
  }

  /** Checks pipeline `files`, and those of `helpers` that they import. */
  checkClosed(files: string[], helpers: ReadonlySet<string> = new Set()): Promise<Problem[]> {
    return this.#compiler.use(async (process) => {
      const { snapshot, programOf } = await this.#create(process, files);
      try {
        const problems = await Promise.all(snapshot.getProjects().map(async ({ id, program }) => {
          const loaded = helpers.size > 0 ? (await program.getSourceFileNames()).map((name) => normalize(name)) : [];
          return typeProblems(program, [...files.filter((file) => programOf.get(file) === id), ...loaded.filter((file) => helpers.has(file))]);
        }));
        return problems.flat();
      } finally {
        await snapshot.dispose();
      }
    });
  }

  async #update(process: CompilerProcess, file: string): Promise<LiveState> {
    const before = this.#live?.process === process ? this.#live : undefined;
    const edited = [...this.#edited];
    this.#edited.clear();
    if (!before || this.#outdated || !before.programOf.has(file)) {
      this.#outdated = false;
      this.#live = await this.#create(process, [...new Set([file, ...this.#documents.openFiles().filter(isPipelineFile)])]);
    } else if (edited.length > 0) {
      this.#live = { ...before, snapshot: await before.snapshot.update({ fileSystem: this.#layer(edited), ensurePrograms: true }) };
    } else {
      return before;
    }
    before?.snapshot.dispose().catch(() => {});
    return this.#live;
  }

  async #create(process: CompilerProcess, files: string[]): Promise<LiveState> {
    const groups = [...await this.#groups.partition(files)];
    const createPrograms = await Promise.all(groups.map(([group, members]) => describeProgram(process, group, members)));
    const snapshot = await process.api.createSnapshot({ fileSystem: this.#layer([...this.#documents.openFiles(), ...files]), createPrograms });
    const programs = snapshot.operation.createdPrograms;
    const programOf = new Map(groups.flatMap(([, members], index) => members.map((file) => [file, programs[index]!.id])));
    return { process, snapshot, programOf };
  }

  #layer(files: string[]): ReturnType<typeof createFileSystemLayer> {
    return createFileSystemLayer([...new Set(files)].map((file) => [file, this.#documents.text(file) ?? ""]));
  }
}
