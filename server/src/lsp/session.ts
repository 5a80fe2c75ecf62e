import type { ClientCapabilities, Connection } from "vscode-languageserver";
import type { Workspace } from "../analysis/workspace.js";
import type { FeatureContext } from "../features/context.js";
import type { DiskPoller } from "./disk-poller.js";
import type { InitializationOptions } from "./extensions.js";
import type { Locations } from "./locations.js";

/** What the handlers of one connection share. `options` and `capabilities` are filled in by `initialize`. */
export interface Session extends FeatureContext {
  connection: Connection;
  workspace: Workspace;
  diskPoller: DiskPoller;
  locations: Locations;
  options: InitializationOptions;
  capabilities: ClientCapabilities;
  /** The editor's version of each open file. */
  versions: Map<string, number>;
}

export function logFailure({ connection }: Session, error: unknown): void {
  connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error));
}

/** Asks the editor to fetch lenses and hints again, if it can be asked. */
export function refreshDecorations({ connection, capabilities }: Session): void {
  if (capabilities.workspace?.codeLens?.refreshSupport)
    connection.sendRequest("workspace/codeLens/refresh").catch(() => {});
  if (capabilities.workspace?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(() => {});
}
