import * as vscode from "vscode";
import { objectionToFile, objectionToId, STARTER_ID, writeStarter } from "../../../runtime/src/scaffold/starter.js";
import type { Services } from "../services.js";
import { pickFolder } from "./pick.js";

export async function newPipeline({ context, catalog }: Services): Promise<void> {
  const folder = await pickFolder();
  if (!folder) return;
  const taken = new Set((await catalog.pipelines()).map(({ ref }) => ref.id));
  const objectionTo = (id: string): string | undefined =>
    objectionToId(id) ?? (taken.has(id) ? "Another pipeline has this id." : objectionToFile(folder.uri.fsPath, id));
  let suggestion = STARTER_ID;
  for (let number = 2; objectionTo(suggestion); number++) suggestion = `${STARTER_ID}-${number}`;

  const prompt = "The pipeline's id, which also names its file.";
  const id = await vscode.window.showInputBox({
    title: "New Pipeline",
    prompt,
    value: suggestion,
    validateInput: objectionTo,
  });
  if (!id) return;
  const path = await writeStarter(context.extensionPath, folder.uri.fsPath, id);
  await vscode.window.showTextDocument(vscode.Uri.file(path));
}
