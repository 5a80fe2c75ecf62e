import prettyBytes from "pretty-bytes";
import type { PipelineRef } from "../../../../server/src/lsp/extensions.js";
import type { ComparedFile } from "../changes.js";
import { distinct } from "../collections.js";
import { pipelineKey, pipelineLabel, refOf } from "../pipeline-ref.js";
import { isActive } from "../pipeline-run.js";
import { compareRoute, type KnownPipeline, resultsOfVersion, type RouteComparison, versionsOf } from "../results.js";
import type { Result, Run } from "../run.js";
import { Pacer } from "../slices.js";
import { countOf, dotted } from "../text.js";
import { fileNode, SINK_NAMES, Totals } from "./file-node.js";
import { paged, type Subject, type TreeNode } from "./node.js";
import type { OutputFilter } from "./output-filter.js";
import { routeText, statusText } from "./status-text.js";

export interface OutputTreeState {
  filter: OutputFilter;
  /** Newest first. */
  runs: Run[];
  isWatched: (ref: PipelineRef) => boolean;
}

/** A level with more rows than this starts collapsed. */
const FEW = { pipelines: 4, versions: 2, routes: 6, files: 10 };

interface Branch {
  node: TreeNode;
  totals: Totals;
}

/** Where in the tree a row is built. */
interface Place {
  pipeline: KnownPipeline;
  subject: Subject;
  filter: OutputFilter;
  filtering: boolean;
}

function below(place: Place, label: string, subject: Subject = {}): Place {
  return { ...place, filter: place.filter.below(label), subject: { ...place.subject, ...subject } };
}

/** A row stays when it matches the filter, or holds a row that does. */
function branch(place: Place, node: Omit<TreeNode, "key" | "subject">, children: Branch[]): Branch[] {
  if (!place.filter.satisfied && children.length === 0) return [];
  const list = children.length > 0 ? () => paged(children, (child) => child.node) : undefined;
  const expanded = node.expanded || place.filtering;
  return [
    {
      node: { key: node.label, subject: place.subject, ...node, expanded, children: list },
      totals: Totals.sum(children),
    },
  ];
}

async function outputBranch(parent: Place, id: string, comparison: RouteComparison | undefined): Promise<Branch[]> {
  const route = parent.pipeline.outline?.routes.find((candidate) => candidate.id === parent.subject.routeId);
  const declared = route?.outputs.find((output) => output.id === id);
  const { filter, subject } = below(parent, id, { declaration: declared?.location });
  const files = await filter.select(comparison?.outputs.get(id) ?? []);
  if (!filter.satisfied && files.length === 0) return [];
  const totals = Totals.of(files);
  const { format, sink } = files[0]?.record ?? declared ?? {};
  const toNode = (file: ComparedFile): TreeNode =>
    fileNode(file, file.change === "removed" ? comparison!.baseline! : comparison!.current);
  const only = files.length === 1 ? toNode(files[0]!) : undefined;
  const amount =
    files.length > 1 && dotted(countOf(totals.files, "file"), prettyBytes(totals.bytes), totals.changeSummary);
  const node: TreeNode = {
    key: id,
    label: id,
    description: dotted(format, sink && SINK_NAMES[sink], amount),
    icon: sink === "filesystem" ? "save" : "symbol-variable",
    traits: [declared && "declared"],
    subject: { ...subject, ...only?.subject },
    expanded: files.length <= FEW.files || parent.filtering,
    children: files.length > 0 ? () => paged(files, toNode) : undefined,
  };
  return [{ node, totals }];
}

async function routeBranch(
  parent: Place,
  version: string,
  routeId: string,
  results: Result[],
  expanded: boolean,
): Promise<Branch[]> {
  const [current, ...earlier] = results;
  const declared = parent.pipeline.outline?.routes.find(({ id }) => id === routeId);
  const place = below(parent, routeId, { routeId, declaration: declared?.location });
  const comparison = current && (await compareRoute(current, earlier, version, routeId));
  const planned = current?.pipeline.plan.routes.find(({ id }) => id === routeId);
  const declaredIds = declared?.outputs.flatMap(({ id }) => id ?? []) ?? [];
  const ids = distinct([...(planned?.outputs ?? []), ...declaredIds, ...(comparison?.outputs.keys() ?? [])]);
  const outputs = (await Promise.all(ids.map((id) => outputBranch(place, id, comparison)))).flat();
  const state = current?.pipeline.route(version, routeId);
  if (!declared && !planned && !state && outputs.length === 0) return [];
  const description = dotted(state && routeText(state), Totals.sum(outputs).changeSummary);
  const tooltip = [routeId, declared?.filter].filter(Boolean).join("\n");
  const traits: TreeNode["traits"] = [declared && "declared"];
  return branch(
    place,
    { label: routeId, description, tooltip, status: state?.status, icon: "git-merge", traits, expanded },
    outputs,
  );
}

async function routeBranches(place: Place, version: string, results: Result[]): Promise<Branch[]> {
  const lastWhole = results.slice(1).find(({ pipeline }) => pipeline.status === "completed");
  const ids = distinct([
    ...(results[0]?.pipeline.routeIds(version) ?? []),
    ...(place.pipeline.outline?.routes.flatMap(({ id }) => id ?? []) ?? []),
    ...(lastWhole?.pipeline.routeIds(version) ?? []),
  ]);
  const branches: Branch[] = [];
  const pacer = new Pacer();
  for (const id of ids) {
    branches.push(...(await routeBranch(place, version, id, results, ids.length <= FEW.routes)));
    await pacer.pause();
  }
  return branches;
}

async function versionBranches(parent: Place): Promise<Branch[]> {
  const versions = versionsOf(parent.pipeline);
  // Versions that only a run can tell.
  if (versions.length === 0) return routeBranches(parent, "", []);
  const branches: Branch[] = [];
  for (const version of versions) {
    const place = below(parent, version, { version });
    const results = resultsOfVersion(parent.pipeline.results, version);
    const routes = await routeBranches(place, version, results);
    const { files, changeSummary } = Totals.sum(routes);
    const [current] = results;
    branches.push(
      ...branch(
        place,
        {
          label: version,
          description: current && dotted(countOf(files, "file"), changeSummary, current.pipeline.stale && "stale"),
          status: current?.pipeline.versionStatus(version),
          icon: "tag",
          traits: ["runnable"],
          expanded: versions.length <= FEW.versions,
        },
        routes,
      ),
    );
  }
  return branches;
}

function pipelineNode(place: Place, state: OutputTreeState, expanded: boolean): TreeNode {
  const {
    ref,
    outline,
    results: [last],
  } = place.pipeline;
  const attempts = state.runs.filter((run) => run.involves(ref));
  const running = attempts.some(({ active }) => active);
  // A run that is loading, or that failed to load, has no plan and so no result.
  const status = attempts[0] === last?.run ? last?.pipeline.status : attempts[0]?.status;
  const watched = state.isWatched(ref);
  const stale = !isActive(status) && last?.pipeline.stale;
  const name = outline?.name ?? last?.pipeline.plan.name;
  const outcome = status ? statusText(status, last?.pipeline.outcome?.summary.durationMs) : "not run";
  return {
    key: pipelineKey(ref),
    label: pipelineLabel(ref),
    description: dotted(outcome, stale && "stale", watched && "watching"),
    tooltip: [name, ref.file, stale && "Its code or data has changed since this run."].filter(Boolean).join("\n"),
    status,
    icon: "circle-large-outline",
    traits: ["pipeline", "declared", running ? "running" : "runnable", watched ? "watched" : "unwatched"],
    subject: place.subject,
    expanded,
    children: async () => paged(await versionBranches(place), ({ node }) => node),
  };
}

/** Pipeline › version › route › output › files. */
export async function outputTree(pipelines: KnownPipeline[], state: OutputTreeState): Promise<TreeNode[]> {
  const filtering = !state.filter.satisfied;
  const places: Place[] = [];
  const pacer = new Pacer();
  for (const pipeline of pipelines) {
    const subject = { pipeline: refOf(pipeline.ref), declaration: pipeline.outline?.location };
    const place = { pipeline, subject, filtering, filter: state.filter.below(pipelineLabel(pipeline.ref)) };
    if (place.filter.satisfied || (await versionBranches(place)).length > 0) places.push(place);
    await pacer.pause();
  }
  return paged(places, (place) => pipelineNode(place, state, places.length <= FEW.pipelines));
}
