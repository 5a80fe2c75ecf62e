import * as vscode from "vscode";
import type { Run } from "../model/run.js";
import { inert } from "../model/text.js";
import { editorUri } from "../workspace-files.js";

/** Attaches VS Code's JavaScript debugger, and resolves once the breakpoints are set. Stopping the debugger cancels the run. */
export async function attachDebugger(websocketAddress: string, run: Run, controller: AbortController): Promise<void> {
  const root = editorUri(run.header.request.root);
  const isOurs = (session: vscode.DebugSession | undefined): boolean => session?.configuration.websocketAddress === websocketAddress;
  const listeners: vscode.Disposable[] = [];
  const configured = new Promise<void>((resolve) => {
    controller.signal.addEventListener("abort", () => resolve(), { once: true });
    // The process itself is debugged by a child of the session that we start.
    listeners.push(vscode.debug.registerDebugAdapterTrackerFactory("pwa-node", {
      createDebugAdapterTracker: (session) => !isOurs(session.parentSession) ? undefined : {
        onDidSendMessage: (message: { type: string; command?: string }) => {
          if (message.type === "response" && (message.command === "attach" || message.command === "launch")) resolve();
        },
      },
    }));
  });
  const stopListening = (): void => void vscode.Disposable.from(...listeners).dispose();
  listeners.push(vscode.debug.onDidTerminateDebugSession((session) => {
    if (!isOurs(session)) return;
    stopListening();
    controller.abort();
  }));

  const started = await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(root), {
    type: "node",
    request: "attach",
    name: inert(run.header.label),
    websocketAddress,
    cwd: root.fsPath,
    // Compiled pipelines live outside the workspace, and run as soon as they load.
    outFiles: [],
    resolveSourceMapLocations: null,
    pauseForSourceMap: true,
    autoAttachChildProcesses: false,
    skipFiles: ["<node_internals>/**", "**/dist/runtime/**"],
  });
  if (!started) {
    stopListening();
    throw new Error("VS Code's JavaScript debugger did not start. Check that the built-in extension is enabled.");
  }
  await configured;
}
