import { MessageType, ShowMessageNotification } from "vscode-languageserver";
import { runPipeline } from "../features/run-pipeline.js";
import type { PipelineRef } from "./extensions.js";
import { refreshDecorations, type Session } from "./session.js";

export const ServerCommand = { run: "ucdPipelines.server.run" } as const;

/** Runs pipelines for editors that have no commands of their own for it. */
export function serveCommands(session: Session): void {
  const { connection, workspace, lastRuns, options } = session;
  const show = (type: MessageType, message: string): null => {
    void connection.sendNotification(ShowMessageNotification.type, { type, message });
    return null;
  };

  connection.onExecuteCommand(async ({ command, arguments: [target] = [] }, token) => {
    const { file, id, exportName } = (target ?? {}) as Partial<PipelineRef>;
    const placement =
      command === ServerCommand.run && typeof file === "string" ? workspace.placementOf(file) : undefined;
    if (!placement) return show(MessageType.Error, "There is no such pipeline file in this workspace.");
    if (options.trusted !== true) {
      return show(
        MessageType.Warning,
        'Running a pipeline runs its code. Set the initialization option "trusted" to allow that.',
      );
    }
    if (workspace.index.filesRead().some((read) => workspace.documents.hasUnsavedChanges(read))) {
      return show(MessageType.Warning, "A run reads files from disk. Save your changes first.");
    }
    const cancellation = new AbortController();
    token.onCancellationRequested(() => cancellation.abort());
    const { status, runs, summary } = await runPipeline(
      placement.folder,
      { file: placement.file, id, exportName },
      { nodePath: options.nodePath, signal: cancellation.signal, log: (line) => connection.console.info(line) },
    );
    for (const finished of runs) lastRuns.record(finished);
    refreshDecorations(session);
    show(status === "failed" ? MessageType.Error : MessageType.Info, summary);
    return { status };
  });
}
