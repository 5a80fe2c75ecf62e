import * as vscode from "vscode";
import { coalesced } from "../model/coalesced.js";
import type { History } from "../model/history.js";
import { lastRuns } from "../model/state/last-runs.js";
import type { Catalog } from "./catalog.js";
import type { LanguageServer } from "./server.js";

const NOTHING = "[]";

/** Keeps the server's snapshot of the run state up to date, for its lenses and hovers. */
export function shareLastRuns(server: LanguageServer, catalog: Catalog, history: History): vscode.Disposable {
  let sent = NOTHING;
  const send = coalesced(async () => {
    const runs = history.runs.length > 0 ? await lastRuns(await catalog.pipelines()) : [];
    const snapshot = JSON.stringify(runs);
    if (snapshot === sent) return;
    sent = snapshot;
    await server.sendLastRuns(runs);
  });
  return vscode.Disposable.from(
    catalog.onDidChange(send),
    server.onDidConnect(() => {
      sent = NOTHING;
      send();
    }),
  );
}
