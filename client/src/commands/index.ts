import * as vscode from "vscode";
import {
  ClientCommand,
  type OutlineLocation,
  type PipelineRef,
  type RouteRef,
} from "../../../server/src/lsp/extensions.js";
import { refOf } from "../model/pipeline-ref.js";
import { inert } from "../model/text.js";
import type { Subject } from "../model/tree/node.js";
import { OutputFilter } from "../model/tree/output-filter.js";
import type { Services } from "../services.js";
import { OUTPUT_SCHEME, outputAt } from "../views/output-documents.js";
import { Row } from "../views/tree-view.js";
import { compare, compareCodePoints, comparePrevious, compareVersion } from "./compare.js";
import { openGrid, preview, previewOneOf, showDifferences } from "./grid.js";
import { clearHistory, showLastRun, showLog } from "./history.js";
import { lookUp } from "./look-up.js";
import { newPipeline } from "./new-pipeline.js";
import { copyPath, editFilter, openLastOutput, revealFile, saveAs } from "./outputs.js";
import { revealDeclaration, showReferences } from "./reveal.js";
import { cancel, runAgain, runAll, runPipeline, runVersion, stopWatching, watch } from "./run.js";
import { writeTypes } from "./write-types.js";

/** A command's argument is a row of a tree, a pipeline from a CodeLens, the file of an editor, or nothing. */
async function subjectOf(services: Services, argument: unknown): Promise<Subject> {
  if (argument instanceof Row) return argument.node.subject;
  if (argument instanceof vscode.Uri) {
    return argument.scheme === OUTPUT_SCHEME
      ? { output: await outputAt(argument, services.history) }
      : { file: argument.fsPath };
  }
  return typeof (argument as PipelineRef | undefined)?.file === "string"
    ? { pipeline: refOf(argument as PipelineRef) }
    : {};
}

const COMMANDS: Record<string, (services: Services, subject: Subject) => unknown> = {
  run: (services, subject) => runPipeline(services, subject),
  debug: (services, subject) => runPipeline(services, subject, { mode: "debug" }),
  runWithoutCache: (services, subject) => runPipeline(services, subject, { cache: false }),
  showGraph: ({ graph }, { pipeline }) => graph.show(pipeline),
  filter: editFilter,
  showChanged: ({ outputs }) => void (outputs.filter = OutputFilter.CHANGED),
  clearFilter: ({ outputs }) => void (outputs.filter = ""),
  restartServer: ({ server }) => server.restart(),
  preview,
  openGrid,
  showDifferences,
  runVersion,
  runAll,
  runAgain,
  watch,
  stopWatching,
  cancel,
  showLastRun,
  showLog,
  clearHistory,
  compare,
  comparePrevious,
  compareVersion,
  compareCodePoints,
  revealDeclaration,
  revealFile,
  copyPath,
  saveAs,
  newPipeline,
  writeTypes,
};

function register<Args extends unknown[]>(id: string, handler: (...args: Args) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: Args) => {
    try {
      return await handler(...args);
    } catch (error) {
      // VS Code would show the message too, but with any links in it live.
      void vscode.window.showErrorMessage(inert((error as Error).message));
      return undefined;
    }
  });
}

export function registerCommands(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    ...Object.entries(COMMANDS).map(([name, command]) => {
      return register(`ucdPipelines.${name}`, async (argument: unknown) =>
        command(services, await subjectOf(services, argument)),
      );
    }),
    register("ucdPipelines.lookUp", (text: unknown) => lookUp(services, typeof text === "string" ? text : undefined)),
    register(ClientCommand.previewRoute, (routes: RouteRef[]) => previewOneOf(services, routes)),
    register(ClientCommand.openLastOutput, (ref: PipelineRef, routeId: string, outputId: string) =>
      openLastOutput(services, ref, routeId, outputId),
    ),
    register(ClientCommand.showReferences, (at: OutlineLocation, references: OutlineLocation[]) =>
      showReferences(at, references),
    ),
  );
}
