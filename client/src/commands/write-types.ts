import path from "node:path";
import * as vscode from "vscode";
import { inert } from "../model/text.js";
import { writeDeclarations } from "../model/type-declarations.js";
import type { Services } from "../services.js";
import { pickFolder } from "./pick.js";

export async function writeTypes({ context, server }: Services): Promise<void> {
  const folder = await pickFolder();
  if (!folder) return;
  const { written, installed } = await writeDeclarations(context.extensionPath, folder.uri.fsPath);
  // The editor does not watch node_modules.
  await server.restart();
  const messages = [
    written.length > 0 &&
      `Wrote the types of ${written.join(", ")} to ${path.join(folder.name, "node_modules", "@types")}.`,
    installed.length > 0 && `Already installed, and left alone: ${installed.join(", ")}.`,
  ];
  void vscode.window.showInformationMessage(inert(messages.filter(Boolean).join(" ")));
}
