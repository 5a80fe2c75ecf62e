import * as vscode from "vscode";
import type { LanguageClient, WorkspaceEdit } from "vscode-languageclient/node";
import { inert } from "../model/text.js";

/**
 * When a provider refuses a rename or fails, VS Code asks the next one, and its own TypeScript would rename every equal
 * string. So the reason is shown here, and the answer is an edit that changes nothing.
 */
export async function renameOrRefuse(
  client: LanguageClient,
  document: vscode.TextDocument,
  position: vscode.Position,
  newName: string,
  token: vscode.CancellationToken,
): Promise<vscode.WorkspaceEdit | undefined> {
  const params = { ...client.code2ProtocolConverter.asTextDocumentPositionParams(document, position), newName };
  try {
    // The answer is `null` where there is no id, and TypeScript is then right to go on.
    const edit = await client.sendRequest<WorkspaceEdit | null>("textDocument/rename", params, token);
    return await client.protocol2CodeConverter.asWorkspaceEdit(edit, token);
  } catch (error) {
    if (!token.isCancellationRequested)
      void vscode.window.showErrorMessage(inert(`Nothing was renamed. ${(error as Error).message}`));
    return new vscode.WorkspaceEdit();
  }
}
