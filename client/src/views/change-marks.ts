import path from "node:path";
import * as vscode from "vscode";
import type { Change } from "../model/changes.js";

const SCHEME = "ucd-output-row";

const MARKS: Record<string, vscode.FileDecoration> = {
  added: new vscode.FileDecoration("A", "Added", new vscode.ThemeColor("gitDecoration.addedResourceForeground")),
  changed: new vscode.FileDecoration("M", "Changed", new vscode.ThemeColor("gitDecoration.modifiedResourceForeground")),
  removed: new vscode.FileDecoration("D", "Removed", new vscode.ThemeColor("gitDecoration.deletedResourceForeground")),
};

/** Gives a row the icon of its file type, and the letter and colour that source control uses for its change. */
export function markedUri(file: string, change: Change | undefined): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: `/${change ?? "same"}/${path.posix.basename(file)}` });
}

export function registerChangeMarks(): vscode.Disposable {
  return vscode.window.registerFileDecorationProvider({
    provideFileDecoration: (uri) => (uri.scheme === SCHEME ? MARKS[uri.path.split("/")[1] ?? ""] : undefined),
  });
}
