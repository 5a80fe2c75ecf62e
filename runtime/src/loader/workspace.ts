import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { KnownPipeline } from "../executor/plan/plan.js";
import { problemFrom } from "../executor/problems.js";
import type { AnyPipelineDefinition } from "../pipeline/definition.js";
import { isPipelineDefinition } from "../pipeline/definition.js";
import { findPipelineFiles } from "../rules/find-pipeline-files.js";
import { findProject } from "../rules/projects.js";
import type { LoadFailure } from "../protocol/events.js";
import type { RunProblem } from "../protocol/results.js";
import type { Build, CompiledFile, CompileFailure } from "./build.js";
import { currentBuild } from "./code-cache.js";
import { codeIdentity } from "./code-identity.js";
import { inUsersTerms } from "./missing-export.js";

export interface LoadedPipeline extends KnownPipeline {
  file: string;
  exportName: string;
  /** Each place that exports it. */
  exports: { file: string; name: string }[];
  inputs: string[];
}

export interface LoadHooks {
  signal: AbortSignal;
  /** Wraps the import of each file, to stop one that does not finish. */
  superviseLoad: <Loaded>(load: () => Promise<Loaded>) => Promise<Loaded>;
  onFailure: (failure: LoadFailure) => void;
}

export async function locateStack(stack: string): Promise<Pick<RunProblem, "stack" | "location">> {
  return (await import("./locate.js")).locate(stack);
}

/** The pipeline files of a folder, compiled, and the pipelines of those imported so far. */
export class Workspace {
  readonly root: string;
  readonly build: Build;
  readonly failures: LoadFailure[] = [];
  readonly #hooks: LoadHooks;
  readonly #imported = new Set<CompiledFile>();
  readonly #pipelines = new Map<AnyPipelineDefinition, LoadedPipeline>();

  private constructor(root: string, build: Build, hooks: LoadHooks) {
    this.root = root;
    this.build = build;
    this.#hooks = hooks;
  }

  /** With `onlyFile`, the folder is not searched. */
  static async open(folder: string, hooks: LoadHooks, onlyFile?: string): Promise<Workspace> {
    const root = realpathSync.native(folder);
    return new Workspace(
      root,
      await currentBuild(root, onlyFile ? [onlyFile] : findPipelineFiles(root), onlyFile),
      hooks,
    );
  }

  get pipelines(): LoadedPipeline[] {
    return [...this.#pipelines.values()];
  }

  /** Imports the files, all by default, each with its project as the working directory. */
  async load(only?: readonly string[]): Promise<void> {
    for (const file of this.build.files) {
      if (this.#hooks.signal.aborted) return;
      if (this.#imported.has(file) || (only && !only.includes(file.source))) continue;
      this.#imported.add(file);
      try {
        await this.#import(file);
      } catch (thrown) {
        if (!this.#hooks.signal.aborted) await this.#fail(file, thrown);
      }
    }
  }

  async #import(file: CompiledFile): Promise<void> {
    const { source, module, inputs } = file;
    if (!module) throw { compileFailure: file.failure };
    const project = findProject(source, this.root);
    process.chdir(project);
    const exported = await this.#hooks.superviseLoad(async () => {
      for (const url of file.prelude) await import(url);
      return (await import(pathToFileURL(module).href)) as Record<string, unknown>;
    });
    for (const [exportName, definition] of Object.entries(exported)) {
      if (!isPipelineDefinition(definition)) continue;
      const earlier = this.#pipelines.get(definition);
      const exports = [...(earlier?.exports ?? []), { file: source, name: exportName }];
      // A file that re-exports a pipeline imports more than the file that defines it.
      const isHome =
        !earlier ||
        inputs.length < earlier.inputs.length ||
        (earlier.file === source && earlier.exportName === "default");
      const home = isHome
        ? { file: source, exportName, project, inputs, codeIdentity: () => codeIdentity(file, this.build) }
        : earlier;
      this.#pipelines.set(definition, { ...home, definition, exports });
    }
  }

  async #fail({ source }: CompiledFile, thrown: unknown): Promise<void> {
    const problem =
      (thrown as { compileFailure?: CompileFailure } | null | undefined)?.compileFailure ??
      (await problemFrom(thrown, locateStack));
    const failure = { ...problem, message: await inUsersTerms(problem.message), pipelineFile: source };
    this.failures.push(failure);
    this.#hooks.onFailure(failure);
  }
}
