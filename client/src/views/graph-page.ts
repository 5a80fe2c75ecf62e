import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

const TOOLS = [
  ["expand-all", "Expand All"],
  ["collapse-all", "Collapse All"],
  ["zoom-out", "Zoom Out (-)"],
  ["zoom-in", "Zoom In (+)"],
  ["screen-full", "Fit to Window (0)"],
];

/** The page holds none of the user's text: its script sets that as text content. */
export function graphPage(webview: vscode.Webview, assets: vscode.Uri): string {
  const nonce = randomUUID();
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const { cspSource } = webview;
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${cspSource}; font-src ${cspSource}; script-src 'nonce-${nonce}'`;
  const tools = TOOLS.map(([id, title]) => {
    return `<button id="${id}" class="tool codicon codicon-${id}" title="${title}" aria-label="${title}"></button>`;
  });
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <title>Pipeline Graph</title>
  <link rel="stylesheet" href="${asset("graph.css")}">
</head>
<body>
  <div id="toolbar">
    <input id="filter" type="text" placeholder="Filter pipelines" aria-label="Filter pipelines">
    <span id="count" role="status"></span>
    ${tools.join("")}
  </div>
  <main id="viewport" aria-label="Pipeline graph"><div id="canvas"></div></main>
  <script nonce="${nonce}" src="${asset("graph.js")}"></script>
</body>
</html>`;
}
