import { join } from "node:path";
import { known } from "../analysis/model/texts.js";
import { expectedResults, listPublished, type OutputUse } from "../analysis/output-paths.js";
import type { Workspace } from "../analysis/workspace.js";
import { packageRoot } from "../project/package-root.js";
import { settledPart, vary } from "./stand-ins.js";

export const HOST_PATH: string = join(packageRoot, "dist", "runtime", "host.js");

/** `reason` completes "The path is a function, …". */
export type FunctionPreview = { paths: { version: string; path: string }[] } | { reason: string } | { error: string };

const MAX_SAMPLES = 40;

/** Previews `path` functions by calling them in a run process. That runs the workspace's code, so it needs trust. */
export class FunctionPaths {
  readonly #workspace: Workspace;
  readonly #options: { trusted?: boolean; nodePath?: string };
  /** An output's model is replaced when its source changes, and its preview goes with it. */
  readonly #previews = new WeakMap<object, Map<string, Promise<FunctionPreview>>>();

  constructor(workspace: Workspace, options: { trusted?: boolean; nodePath?: string }) {
    this.#workspace = workspace;
    this.#options = options;
  }

  async preview(use: OutputUse): Promise<FunctionPreview> {
    const { pipeline, output } = use;
    if (this.#options.trusted !== true) return { reason: "which is only called in a trusted workspace" };
    const { index, documents } = this.#workspace;
    const isUnsaved = index.models.get(pipeline.file)?.files.some((file) => documents.hasUnsavedChanges(file));
    if (isUnsaved) return { reason: "which is previewed once you save" };
    const previews = this.#previews.get(output) ?? new Map<string, Promise<FunctionPreview>>();
    this.#previews.set(output, previews);
    const key = `${pipeline.key}\0${use.route.id.text}`;
    if (!previews.has(key)) previews.set(key, this.#call(use));
    const preview = await previews.get(key)!;
    // A time-out may have been the machine's fault.
    if ("error" in preview) previews.delete(key);
    return preview;
  }

  async #call({ pipeline, route, output }: OutputUse): Promise<FunctionPreview> {
    const [pipelineId, routeId, outputId] = [pipeline.id, route.id, output.id].map(known);
    if (
      pipeline.status !== "exported" ||
      !pipeline.versions ||
      pipelineId === undefined ||
      routeId === undefined ||
      outputId === undefined
    ) {
      return { reason: "whose paths only a run can tell" };
    }
    const samples = expectedResults(pipeline, route, listPublished(this.#workspace.index))
      .slice(0, MAX_SAMPLES)
      .map(({ version, input, property = "{property}" }) => ({
        version: version!,
        filePath: input?.file.path ?? "{file.name}",
        property,
      }));
    // Each sample is asked twice, with other stand-ins and another index, to see which part of the answer depends on those.
    const variants = samples.map((sample) => ({
      ...sample,
      filePath: vary(sample.filePath),
      property: vary(sample.property),
    }));
    const { previewPaths } = await import("../../../runtime/src/launcher/index.js");
    const request = {
      root: pipeline.folder,
      file: pipeline.file,
      pipelineId,
      routeId,
      outputId,
      samples: [...samples, ...variants],
    };
    const previews = await previewPaths(request, { hostPath: HOST_PATH, nodePath: this.#options.nodePath });
    const paths = samples.flatMap(({ version }, index) => {
      const [first, second] = [previews[index]!, previews[index + samples.length]!];
      return "path" in first ? [{ version, path: settledPart(first.path, "path" in second ? second.path : "") }] : [];
    });
    return paths.length > 0 ? { paths } : (previews.find((preview) => "error" in preview) ?? { paths });
  }
}
