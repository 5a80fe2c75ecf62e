import * as vscode from "vscode";
import type { RunProblem } from "../../../runtime/src/protocol/results.js";
import type { Catalog } from "../language/catalog.js";
import { getOrAdd } from "../model/collections.js";
import { pipelineKey } from "../model/pipeline-ref.js";
import type { Run } from "../model/run.js";
import { dotted, printable, truncate } from "../model/text.js";
import { editorLocation, outlineLocation } from "../workspace-files.js";
import type { Runner } from "./runner.js";

const SOURCE = "ucd-pipelines run";
const SERVER_SOURCE = "ucd-pipelines";
/** The Runs view lists them all. */
const MAX_PER_PIPELINE = 100;

interface Placed {
  uri: vscode.Uri;
  diagnostic: vscode.Diagnostic;
}

function place(problem: RunProblem, severity: vscode.DiagnosticSeverity, fallback?: vscode.Location): Placed[] {
  const location = problem.location ? editorLocation(problem.location) : fallback;
  if (!location) return [];
  const { start } = location.range;
  const range = problem.location ? new vscode.Range(start, start.translate(0, 1000)) : location.range;
  const diagnostic = new vscode.Diagnostic(range, printable(truncate(problem.message, 2000)), severity);
  diagnostic.source = SOURCE;
  diagnostic.code = dotted(problem.routeId, problem.version) || undefined;
  return [{ uri: location.uri, diagnostic }];
}

/** A file that does not compile, or names an unknown id, is already marked by the language server. */
function isNew({ uri, diagnostic }: Placed): boolean {
  return !vscode.languages.getDiagnostics(uri).some(({ source, severity, range }) => {
    if (source === SOURCE || severity !== vscode.DiagnosticSeverity.Error) return false;
    return source === SERVER_SOURCE || range.start.line === diagnostic.range.start.line;
  });
}

/** Shows the errors of each pipeline's last run as problems, until it runs again or their file is edited. */
export function reportProblems(runner: Runner, catalog: Catalog): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection(SOURCE);
  const { Error, Warning } = vscode.DiagnosticSeverity;
  const byOwner = new Map<string, Placed[]>();

  function publish(): void {
    const byUri = new Map<string, Map<string, vscode.Diagnostic>>();
    for (const { uri, diagnostic } of [...byOwner.values()].flat()) {
      // One fault is met once for each version and file.
      const diagnostics = getOrAdd(byUri, uri.toString(), () => new Map());
      getOrAdd(diagnostics, `${diagnostic.range.start.line} ${diagnostic.message}`, () => diagnostic);
    }
    collection.clear();
    collection.set([...byUri].map(([uri, diagnostics]) => [vscode.Uri.parse(uri), [...diagnostics.values()]]));
  }

  async function collect(run: Run): Promise<void> {
    // A problem with no line of its own goes to its route's declaration.
    const problems = run.pipelines.flatMap(({ outcome }) => [...(outcome?.errors ?? []), ...(outcome?.warnings ?? [])]);
    if (problems.some(({ location }) => !location)) await catalog.pipelines();
    const topOf = (file: string): vscode.Location => editorLocation({ path: file, line: 1, column: 1 });
    const beforeStart = [
      ...run.loadFailures.flatMap((failure) => place(failure, Error, topOf(failure.pipelineFile))),
      ...run.refusals.flatMap((problem) => place(problem, Error)),
    ];
    byOwner.set(run.header.request.root, beforeStart.filter(isNew));
    for (const { ref, outcome, routes } of run.pipelines) {
      if (!outcome || outcome.status === "cancelled") continue;
      const placeAll = (problems: RunProblem[], severity: vscode.DiagnosticSeverity): Placed[] => {
        return problems.slice(0, MAX_PER_PIPELINE).flatMap((problem) => {
          const outline = catalog.outlineOf(ref);
          const declared = outline?.routes.find(({ id }) => id !== undefined && id === problem.routeId) ?? outline;
          return place(problem, severity, declared && outlineLocation(declared.location));
        });
      };
      const placed = [...placeAll(outcome.errors, Error), ...placeAll(outcome.warnings, Warning)];
      byOwner.set(pipelineKey(ref), routes.size > 0 ? placed : placed.filter(isNew));
    }
    publish();
  }

  function forget(edited: vscode.Uri): void {
    if (!collection.has(edited)) return;
    for (const [owner, placed] of byOwner)
      byOwner.set(
        owner,
        placed.filter(({ uri }) => uri.toString() !== edited.toString()),
      );
    publish();
  }

  return vscode.Disposable.from(
    collection,
    runner.onDidEnd(collect),
    vscode.workspace.onDidChangeTextDocument(
      ({ document, contentChanges }) => contentChanges.length > 0 && forget(document.uri),
    ),
    vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach(forget)),
  );
}
