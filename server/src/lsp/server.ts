import type { InitializeParams, ServerCapabilities } from "vscode-languageserver";
import { CodeActionKind, createConnection, TextDocumentSyncKind } from "vscode-languageserver/node";
import { PublishedTypes } from "../analysis/published-types.js";
import { Workspace } from "../analysis/workspace.js";
import { LastRuns } from "../features/last-runs.js";
import { serveAssistance } from "./assistance.js";
import { Diagnostics } from "./diagnostics.js";
import { DiskPoller } from "./disk-poller.js";
import type { InitializationOptions } from "./extensions.js";
import { serveLenses } from "./lenses.js";
import { Locations } from "./locations.js";
import { serveNavigation } from "./navigation.js";
import { serveCommands, ServerCommand } from "./server-commands.js";
import type { Session } from "./session.js";
import { synchronize } from "./synchronization.js";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  renameProvider: { prepareProvider: true },
  completionProvider: { triggerCharacters: ['"', "'", "`", "{", ":"] },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  codeLensProvider: {},
  inlayHintProvider: true,
  documentSymbolProvider: { label: "UCD Pipelines" },
  workspaceSymbolProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/**
 * Serves one editor. The protocol library ends the process when the editor says so or goes away, so this never settles.
 */
export function serve(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): Promise<number> {
  const workspace = new Workspace();
  process.once("exit", () => workspace.close());
  const options: InitializationOptions = {};
  const session: Session = {
    connection: createConnection(input, output),
    workspace,
    index: workspace.index,
    diskPoller: new DiskPoller(workspace),
    locations: new Locations(workspace.documents),
    lastRuns: new LastRuns(),
    data: workspace.data,
    publishedTypes: new PublishedTypes(workspace.types),
    options,
    capabilities: {},
    versions: new Map(),
  };
  const diagnostics = new Diagnostics(session);
  workspace.onAffected = (files) => diagnostics.affected(files);

  session.connection.onInitialize((params) => {
    initialize(session, params);
    const commands = options.clientCommands ? undefined : { commands: Object.values(ServerCommand) };
    return {
      capabilities: { ...CAPABILITIES, executeCommandProvider: commands },
      serverInfo: { name: "ucd-pipelines" },
    };
  });
  synchronize(session, diagnostics);
  serveAssistance(session);
  serveNavigation(session);
  serveLenses(session);
  serveCommands(session);
  session.connection.listen();
  return new Promise(() => {});
}

function initialize(
  session: Session,
  { capabilities, initializationOptions, workspaceFolders, rootUri }: InitializeParams,
): void {
  session.capabilities = capabilities;
  Object.assign(session.options, initializationOptions);
  for (const uri of workspaceFolders?.map((folder) => folder.uri) ?? (rootUri ? [rootUri] : []))
    session.locations.addFolder(uri);
  session.workspace.reload([...session.locations.folders.keys()]);
}
