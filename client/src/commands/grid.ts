import * as vscode from "vscode";
import type { RouteRef } from "../../../server/src/lsp/extensions.js";
import { pipelineLabel, refOf } from "../model/pipeline-ref.js";
import { latestOutputs } from "../model/results.js";
import type { Subject } from "../model/tree/node.js";
import type { Services } from "../services.js";
import { OUTPUT_SCHEME, outputAt } from "../views/output-documents.js";
import { saveChangedFiles } from "../workspace-files.js";
import { pickOne, pickOutput, pickPipeline } from "./pick.js";

/** A route may be shared by several pipelines, and a function may make several routes. */
export async function previewOneOf({ grids }: Services, routes: RouteRef[], version?: string): Promise<void> {
  const route = await pickOne(routes, "Route or table to preview", (each) => [
    each.routeId,
    pipelineLabel(each.pipeline),
  ]);
  if (!route) return;
  if (vscode.workspace.isTrusted) await saveChangedFiles();
  grids.preview(route, version);
}

export async function preview(services: Services, subject: Subject): Promise<void> {
  const state = await pickPipeline(services, subject, "Pipeline to preview");
  if (!state) return;
  const pipeline = refOf(state.ref);
  const declared = state.outline?.routes.flatMap(({ id }) => id ?? []) ?? [];
  const planned = state.results[0]?.pipeline.plan.routes.map(({ id }) => id) ?? [];
  const ids = subject.routeId === undefined ? [...new Set([...declared, ...planned])] : [subject.routeId];
  if (ids.length === 0) throw new Error(`Only a run can tell the routes of ${pipelineLabel(pipeline)}. Run it first.`);
  const routes = ids.map((routeId) => ({ pipeline, routeId }));
  await previewOneOf(services, routes, subject.version);
}

export async function openGrid({ grids, catalog, history }: Services, subject: Subject): Promise<void> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const given = subject.output ?? (active?.scheme === OUTPUT_SCHEME ? await outputAt(active, history) : undefined);
  const outputs = given
    ? [given]
    : (await Promise.all((await catalog.pipelines()).map((each) => latestOutputs(each)))).flat();
  if (outputs.length === 0) throw new Error("There are no results yet. Run a pipeline first.");
  const output = await pickOutput(outputs, "Result to open in the grid");
  if (output) grids.showResult(output);
}

/** For the two outputs of the active diff editor. */
export async function showDifferences({ grids, history }: Services): Promise<void> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const uris = input instanceof vscode.TabInputTextDiff ? [input.original, input.modified] : [];
  const ofOutputs = uris.filter(({ scheme }) => scheme === OUTPUT_SCHEME);
  const [before, after] = await Promise.all(ofOutputs.map((uri) => outputAt(uri, history)));
  if (!before || !after) throw new Error("The picture needs a comparison of two outputs that are in the history.");
  grids.showComparison(before, after);
}
