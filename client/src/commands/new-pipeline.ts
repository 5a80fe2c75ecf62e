import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import * as vscode from "vscode";
import type { Services } from "../services.js";
import { pickFolder } from "./pick.js";

const TEMPLATE_ID = "my-pipeline";

export async function newPipeline({ context, catalog }: Services): Promise<void> {
  const folder = await pickFolder();
  if (!folder) return;
  const taken = new Set((await catalog.pipelines()).map(({ ref }) => ref.id));
  const uriOf = (id: string): vscode.Uri => vscode.Uri.joinPath(folder.uri, `${id}.ucd-pipeline.ts`);
  const objectionTo = (id: string): string | undefined => {
    if (!/^[a-z0-9][\w.-]{0,99}$/i.test(id)) return "Use letters, digits and hyphens, such as line-break.";
    if (taken.has(id)) return "Another pipeline has this id.";
    return existsSync(uriOf(id).fsPath) ? `${id}.ucd-pipeline.ts exists already.` : undefined;
  };
  let suggestion = TEMPLATE_ID;
  for (let number = 2; objectionTo(suggestion); number++) suggestion = `${TEMPLATE_ID}-${number}`;

  const prompt = "The pipeline's id, which also names its file.";
  const id = await vscode.window.showInputBox({
    title: "New Pipeline",
    prompt,
    value: suggestion,
    validateInput: objectionTo,
  });
  if (!id) return;
  const template = await readFile(context.asAbsolutePath("media/new-pipeline.txt"), "utf8");
  await writeFile(uriOf(id).fsPath, template.replaceAll(TEMPLATE_ID, id), { flag: "wx" });
  await vscode.window.showTextDocument(uriOf(id));
}
