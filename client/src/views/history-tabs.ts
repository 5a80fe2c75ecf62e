import * as vscode from "vscode";
import type { History } from "../model/history.js";
import { LOG_SCHEME } from "./log-documents.js";
import { OUTPUT_SCHEME, runIdOf } from "./output-documents.js";

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

/** The ids of the runs whose output, comparison or log a tab shows. */
function runsIn({ input }: vscode.Tab): string[] {
  const { uri, original, modified } = (input ?? {}) as Partial<vscode.TabInputText & vscode.TabInputTextDiff>;
  return [uri, original, modified].flatMap((each) => {
    if (each?.scheme === LOG_SCHEME) return each.query;
    return each?.scheme === OUTPUT_SCHEME ? runIdOf(each) : [];
  });
}

export function runsInTabs(): Set<string> {
  return new Set(allTabs().flatMap(runsIn));
}

/** Closes the tabs of runs that have left the history, here or in another window. They could not be opened again. */
export function closeTabsOfRemovedRuns(history: History, historyLoaded: Promise<unknown>): vscode.Disposable {
  async function close(): Promise<void> {
    await historyLoaded;
    const orphans = allTabs().filter((tab) => runsIn(tab).some((id) => !history.find(id)));
    // One may have been closed meanwhile.
    if (orphans.length > 0) await vscode.window.tabGroups.close(orphans, true).then(undefined, () => undefined);
  }
  history.on("change", close);
  void close();
  return new vscode.Disposable(() => history.off("change", close));
}
