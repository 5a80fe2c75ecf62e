import assert from "node:assert/strict";
import * as vscode from "vscode";

export const uriOf = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);

export async function write(files) {
  for (const [name, text] of Object.entries(files)) await vscode.workspace.fs.writeFile(uriOf(name), Buffer.from(text));
}

export const open = async (name) => (await vscode.window.showTextDocument(uriOf(name), { preview: false })).document;

/** Writes one file and opens it. */
export async function create(name, text) {
  await write({ [name]: text });
  return open(name);
}

export function rangeOf(document, text) {
  const offset = document.getText().indexOf(text);
  assert.notEqual(offset, -1, `${document.fileName} has no ${text}`);
  return new vscode.Range(document.positionAt(offset), document.positionAt(offset + text.length));
}

/** The position in the middle of the first match of `text`. */
export const inside = (document, text) => rangeOf(document, text).start.translate(0, Math.floor(text.length / 2));

/** Leaves the change unsaved. */
export async function replace(document, text, replacement) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, text), replacement);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export async function discardEdits() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand("workbench.action.files.revert");
  }
  await vscode.commands.executeCommand("workbench.action.closeAllEditors");
}
