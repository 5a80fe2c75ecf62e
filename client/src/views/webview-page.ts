import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** Gives a panel one of the pages of `client/webview`. Its HTML is empty: the script builds all, with text as text. */
export function loadPage(panel: vscode.WebviewPanel, extensionUri: vscode.Uri, name: "graph" | "grid"): void {
  const { webview } = panel;
  const assets = vscode.Uri.joinPath(extensionUri, "dist", "client");
  const asset = (file: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, file)).toString();
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    `font-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}'`,
  ];
  panel.iconPath = vscode.Uri.joinPath(extensionUri, "media", "icon.png");
  webview.options = { enableScripts: true, localResourceRoots: [assets] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
  <link rel="stylesheet" href="${asset(`${name}.css`)}">
</head>
<body>
  <script nonce="${nonce}" src="${asset(`${name}.js`)}"></script>
</body>
</html>`;
}
