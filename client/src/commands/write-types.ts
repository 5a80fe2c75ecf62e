import * as vscode from "vscode";
import { inert } from "../model/text.js";
import { describeDeclarations, writeDeclarations } from "../../../runtime/src/scaffold/type-declarations.js";
import type { Services } from "../services.js";
import { pickFolder } from "./pick.js";

export async function writeTypes({ context, server }: Services): Promise<void> {
  const folder = await pickFolder();
  if (!folder) return;
  const declarations = await writeDeclarations(context.extensionPath, folder.uri.fsPath);
  // The editor does not watch node_modules.
  await server.restart();
  void vscode.window.showInformationMessage(inert(describeDeclarations(declarations, folder.name)));
}
