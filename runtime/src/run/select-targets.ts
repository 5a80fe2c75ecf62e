import { relative } from "node:path";
import { whereDefined } from "../executor/plan/plan.js";
import { RunError } from "../executor/problems.js";
import type { LoadedPipeline, Workspace } from "../loader/workspace.js";
import { isPipelineOutputSource } from "../pipeline/output-source.js";
import { canonicalPath } from "../disk/file-identity.js";
import { suggestInstead } from "../text/nearest.js";
import { PIPELINE_FILE_GLOB, preferOwnProject } from "../rules/projects.js";
import type { RunTarget } from "../protocol/rpc.js";

/** Loads as much of the workspace as the targets need, and finds them in it. Throws a `RunError` for one that is not there. */
export async function selectTargets(workspace: Workspace, targets: readonly RunTarget[]): Promise<LoadedPipeline[]> {
  const files = targets.flatMap((target) => ("file" in target ? canonicalPath(target.file) : []));
  const select = (): LoadedPipeline[] => [...new Set(targets.flatMap((target) => find(workspace, target)))];
  if (targets.length > 0 && files.length === targets.length) {
    await workspace.load(files);
    const selected = select();
    if (!selected.some(({ definition }) => definition.inputs.some(isPipelineOutputSource))) return selected;
  }
  await workspace.load();
  if (targets.length > 0) return select();
  if (workspace.pipelines.length === 0) throw new RunError(nothingFound(workspace));
  return workspace.pipelines;
}

function find(workspace: Workspace, target: RunTarget): readonly LoadedPipeline[] {
  const { pipelines, root } = workspace;
  if ("file" in target) {
    const file = canonicalPath(target.file);
    const inFile = pipelines.filter(({ exports }) => exports.some((place) => place.file === file));
    const { id, exportName } = target;
    const found = inFile.filter(({ definition, exports }) =>
      id === undefined
        ? exportName === undefined || exports.some((place) => place.file === file && place.name === exportName)
        : definition.id === id,
    );
    if (found.length > 0) return found;
    const hasFailed = workspace.failures.some((failure) => failure.pipelineFile === file);
    const fault = hasFailed
      ? "did not load"
      : `exports no pipeline${(id ?? exportName) ? ` "${id ?? exportName}"` : ""}`;
    throw new RunError(`${relative(root, file)} ${fault}.`);
  }

  const { idOrName } = target;
  const byId = pipelines.filter(({ definition }) => definition.id === idOrName);
  const found = preferOwnProject(
    byId.length > 0 ? byId : pipelines.filter(({ definition }) => definition.name === idOrName),
    root,
  );
  if (found.length === 1) return found;
  if (found.length > 1) throw new RunError(`"${idOrName}" is ambiguous${whereDefined(found, root)}.`);
  const advice =
    suggestInstead(
      idOrName,
      pipelines.map(({ definition }) => definition.id),
    ) || ` ${nothingFound(workspace)}`;
  throw new RunError(
    `There is no pipeline "${idOrName}"${workspace.failures.length > 0 ? " in the files that loaded" : ""}.${advice}`,
  );
}

function nothingFound({ root, build, failures }: Workspace): string {
  if (build.files.length === 0) return `No file in ${root} matches ${PIPELINE_FILE_GLOB}.`;
  return failures.length > 0 ? "No pipeline could be loaded." : `No pipeline file in ${root} exports a pipeline.`;
}
