import * as vscode from "vscode";
import type { History } from "../model/history.js";
import { logDocument } from "../model/log-document.js";
import type { Run } from "../model/run.js";
import { oneLine } from "../model/text.js";

export const LOG_SCHEME = "ucd-log";

export function logUri({ id, header }: Run): vscode.Uri {
  const name = oneLine(header.label, 100).replaceAll("/", "∕");
  return vscode.Uri.from({ scheme: LOG_SCHEME, path: `/${name}.log`, query: id });
}

/** A run's log as a read-only document. It follows a run that is still going. */
export function registerLogDocuments(history: History, onDidChangeRuns: vscode.Event<void>): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const unfinished = new Map<string, vscode.Uri>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(LOG_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent(uri) {
        const run = history.find(uri.query);
        if (run?.active) unfinished.set(run.id, uri);
        return run ? logDocument(run) : "This run is no longer in the history.";
      },
    }),
    onDidChangeRuns(() => {
      const uris = [...unfinished.values()];
      unfinished.clear();
      for (const uri of uris) changed.fire(uri);
    }),
  );
}
