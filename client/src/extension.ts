import path from "node:path";
import * as vscode from "vscode";
import { registerCommands } from "./commands/index.js";
import { Catalog } from "./language/catalog.js";
import { shareLastRuns } from "./language/last-runs.js";
import { LanguageServer } from "./language/server.js";
import { History } from "./model/history.js";
import { runTree } from "./model/tree/run-tree.js";
import { reportProblems } from "./runs/problems.js";
import { showProgress } from "./runs/progress.js";
import { RunChanges } from "./runs/run-changes.js";
import { Runner } from "./runs/runner.js";
import { Staleness } from "./runs/staleness.js";
import { registerTasks } from "./runs/tasks.js";
import { Watcher } from "./runs/watcher.js";
import type { Services } from "./services.js";
import { registerChangeMarks } from "./views/change-marks.js";
import { GraphPanel } from "./views/graph-panel.js";
import { registerOutputDocuments } from "./views/output-documents.js";
import { OutputExplorer } from "./views/output-explorer.js";
import { Reports } from "./views/reports.js";
import { TreeView } from "./views/tree-view.js";

let services: Services | undefined;

/** Waits for nothing: the history and the server arrive in the background. The trees are exported for tests to read. */
export function activate(context: vscode.ExtensionContext): Pick<Services, "outputs" | "runs"> {
  const history = new History(path.join((context.storageUri ?? context.globalStorageUri).fsPath, "runs"));
  const runner = new Runner(history, context.asAbsolutePath("dist/runtime/host.js"));
  const runChanges = new RunChanges(runner);
  const staleness = new Staleness(history, runner, () => runChanges.fire());
  const loadHistory = async (): Promise<void> => {
    if (!(await history.load())) return;
    runChanges.fire();
    void staleness.update();
  };
  const loaded = loadHistory();
  const server = new LanguageServer(context.asAbsolutePath("dist/runtime/cli.js"));
  const catalog = new Catalog(server, history, loaded);
  const watcher = new Watcher(runner, () => runChanges.fire());
  const outputs = new OutputExplorer(catalog, history, watcher);
  const runs = new TreeView("ucdPipelines.runs", () => loaded.then(() => runTree(history.runs)));
  const graph = new GraphPanel(context.extensionUri, catalog, runner, runChanges);
  const reports = new Reports();
  services = { context, server, catalog, history, runner, runChanges, watcher, outputs, runs, graph, reports };

  context.subscriptions.push(
    watcher,
    staleness,
    runChanges,
    runner,
    catalog,
    server,
    outputs,
    runs,
    graph,
    reports,
    registerCommands(services),
    registerTasks(catalog, runner),
    registerOutputDocuments(history),
    registerChangeMarks(),
    showProgress(runner),
    reportProblems(runner, catalog),
    shareLastRuns(server, history, runChanges.event),
    catalog.onDidChange(() => outputs.refresh()),
    runChanges.event(() => [outputs, runs].forEach((tree) => tree.refresh())),
    // Another window may have run something meanwhile.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && loadHistory()),
  );
  return { outputs, runs };
}

export async function deactivate(): Promise<void> {
  await Promise.all([services?.runner.cancel(services.runner.activeRuns), services?.server.stop()]);
}
