import * as vscode from "vscode";
import type { Run } from "../model/run.js";
import type { Subject } from "../model/tree/node.js";
import { startTime } from "../model/tree/run-tree.js";
import type { Services } from "../services.js";
import { logUri } from "../views/log-documents.js";
import { pickOne } from "./pick.js";

export function revealRun({ runs }: Services, run: Run): Promise<void> {
  return runs.reveal(({ subject }) => subject.run?.id === run.id, { select: true, focus: true });
}

export async function showLastRun(services: Services, { pipeline }: Subject): Promise<void> {
  const state = pipeline && (await services.catalog.find(pipeline));
  // A failure of one version outlasts later runs of the others.
  const failed = state?.versions.find(({ status }) => status === "failed")?.results[0]?.run;
  const latest = pipeline ? state?.runs[0] : services.history.runs[0];
  const run = latest?.status === "completed" ? (failed ?? latest) : latest;
  if (run) await revealRun(services, run);
  else void vscode.window.showInformationMessage("The history holds no such run.");
}

export async function showLog({ history }: Services, subject: Subject): Promise<void> {
  if (history.runs.length === 0) return void vscode.window.showInformationMessage("Nothing has run yet.");
  const run = subject.run ?? (await pickOne(history.runs, "Run", (each) => [each.header.label, startTime(each)]));
  if (run) await vscode.window.showTextDocument(logUri(run));
}

export async function clearHistory({ history }: Services): Promise<void> {
  const detail = "Their logs and in-memory outputs go with them. Files that pipelines wrote to disk stay.";
  if (!(await vscode.window.showWarningMessage("Remove all finished runs?", { modal: true, detail }, "Remove"))) return;
  await history.clear();
}
