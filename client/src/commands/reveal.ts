import * as vscode from "vscode";
import type { OutlineLocation } from "../../../server/src/lsp/extensions.js";
import type { Subject } from "../model/tree/node.js";
import type { Services } from "../services.js";
import { editorUri, outlineLocation, showLocation } from "../workspace-files.js";

export async function revealDeclaration(_services: Services, { declaration, pipeline }: Subject): Promise<void> {
  if (declaration) await showLocation(outlineLocation(declaration));
  else if (pipeline) await vscode.window.showTextDocument(editorUri(pipeline.file));
}

export async function showReferences(at: OutlineLocation, references: OutlineLocation[]): Promise<void> {
  const { uri, range } = outlineLocation(at);
  await vscode.commands.executeCommand(
    "editor.action.showReferences",
    uri,
    range.start,
    references.map(outlineLocation),
  );
}
