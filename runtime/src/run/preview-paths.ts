import { messageOf } from "../executor/problems.js";
import { prepareRoutes } from "../executor/plan/routes.js";
import { PipelineLoader } from "../loader/pipeline-loader.js";
import { createFileContext } from "../pipeline/file-context.js";
import { canonicalPath } from "../disk/file-identity.js";
import type { PathPreview, PreviewRequest } from "../protocol/rpc.js";
import type { Supervisor } from "../watchdog/supervisor.js";

/** Loads one pipeline file and asks an output for its paths. No route runs, so the result is a stand-in without entries. */
export async function previewPaths(request: PreviewRequest, supervisor: Supervisor): Promise<PathPreview[]> {
  const { root, file, pipelineId, routeId, outputId, samples } = request;
  const workspace = new PipelineLoader(root, supervisor);
  await workspace.load([canonicalPath(file)]);
  const pipeline = workspace.pipelines.find(({ definition }) => definition.id === pipelineId);
  const output =
    pipeline &&
    prepareRoutes(pipeline.definition, pipeline.project)
      .routes.find((route) => route.id === routeId)
      ?.outputs.find(({ id }) => id === outputId);

  return samples.map(({ version, filePath, property }, outputIndex): PathPreview => {
    if (!output) return { error: workspace.failures[0]?.message ?? "The saved file does not have this output." };
    const source = createFileContext(version, filePath);
    try {
      const result = { version, property, file: source.name, entries: [] };
      return { path: output.pathOf({ version, routeId, file: source, output: result, property, outputIndex }) };
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  });
}
