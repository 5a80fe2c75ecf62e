import * as vscode from "vscode";
import type { LastRun } from "../../../server/src/lsp/extensions.js";
import type { History } from "../model/history.js";
import { describeLastRun, latestResults } from "../model/last-run.js";
import { pipelineKey } from "../model/pipeline-ref.js";
import type { LanguageServer } from "./server.js";

/** Tells the server how each pipeline last ran, for its lenses and hovers. */
export function shareLastRuns(
  server: LanguageServer,
  history: History,
  onDidChangeRuns: vscode.Event<void>,
): vscode.Disposable {
  const sent = new Map<string, string>();
  let sending = Promise.resolve();

  async function send(): Promise<void> {
    const runs: LastRun[] = [];
    for (const result of latestResults(history)) {
      const key = pipelineKey(result.pipeline.ref);
      const state = `${result.run.id} ${result.pipeline.status} ${result.pipeline.stale}`;
      if (sent.get(key) === state) continue;
      sent.set(key, state);
      runs.push(await describeLastRun(result));
    }
    if (runs.length > 0) await server.sendLastRuns(runs);
  }

  function schedule(): void {
    sending = sending.then(send).catch(() => sent.clear());
  }

  return vscode.Disposable.from(
    onDidChangeRuns(schedule),
    server.onDidConnect(() => {
      sending = sending.then(() => sent.clear());
      schedule();
    }),
  );
}
