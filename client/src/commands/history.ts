import * as vscode from "vscode";
import { logText } from "../model/log-budget.js";
import { readLogs } from "../model/run-files.js";
import type { Run } from "../model/run.js";
import { printable } from "../model/text.js";
import type { Subject } from "../model/tree/node.js";
import { startTime } from "../model/tree/run-tree.js";
import type { Services } from "../services.js";
import { pickOne } from "./pick.js";

export function revealRun({ runs }: Services, run: Run): Promise<void> {
  return runs.reveal(({ subject }) => subject.run?.id === run.id, { select: true, focus: true });
}

export async function showLastRun(services: Services, { pipeline }: Subject): Promise<void> {
  const run = services.history.runs.find((each) => !pipeline || each.involves(pipeline));
  if (run) await revealRun(services, run);
  else void vscode.window.showInformationMessage("The history holds no such run.");
}

export async function showLog({ history, reports }: Services, subject: Subject): Promise<void> {
  if (history.runs.length === 0) return void vscode.window.showInformationMessage("Nothing has run yet.");
  const run = subject.run ?? (await pickOne(history.runs, "Run", (each) => [each.header.label, startTime(each)]));
  if (!run) return;
  const lines = (await readLogs(run.folder)).map(
    (log) => `${new Date(log.time).toISOString()} [${log.level}] ${logText(log)}`,
  );
  const errors = run.errors.map(({ message, stack }) => `[error] ${stack?.includes(message) ? stack : message}`);
  await reports.show(
    `${run.header.label}.log`,
    printable([...lines, ...errors].join("\n")) || "This run logged nothing.",
  );
}

export async function clearHistory({ history, runChanges, server }: Services): Promise<void> {
  const detail = "Their logs and in-memory outputs go with them. Files that pipelines wrote to disk stay.";
  if (!(await vscode.window.showWarningMessage("Remove all finished runs?", { modal: true, detail }, "Remove"))) return;
  await history.clear();
  runChanges.fire();
  // Its lenses and hovers still tell of those runs.
  await server.restart();
}
