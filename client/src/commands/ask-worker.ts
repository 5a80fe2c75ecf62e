import { once } from "node:events";
import { Worker } from "node:worker_threads";
import * as vscode from "vscode";
import type { Question } from "../model/questions/answer.js";
import type { Services } from "../services.js";

export async function askAboutProperties({ context }: Services, question: Question): Promise<string> {
  const worker = new Worker(context.asAbsolutePath("dist/client/property-worker.cjs"), {
    workerData: question,
    execArgv: [],
  });
  const progress = { location: vscode.ProgressLocation.Window, title: "Reading results" };
  const [report] = await vscode.window.withProgress(progress, () => once(worker, "message"));
  return report as string;
}
