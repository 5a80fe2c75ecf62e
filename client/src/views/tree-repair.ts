import * as vscode from "vscode";

/** How long VS Code must have asked for no rows before it counts as having finished drawing. */
const QUIET_MS = 1000;

/**
 * VS Code fetches the children of a tree's rows in batches, and hands them out by position. When two refreshes overlap,
 * the second draws from what the first has fetched. It then starts a level's batch before the last one is handed out,
 * and rows get each other's children. It guards against an overlap, but not while it opens a view or reveals a row.
 * An extension can neither see nor prevent this, so after those the tree is refreshed once more, when all is quiet.
 */
export class TreeRepair implements vscode.Disposable {
  /** The view may be opening already. */
  private isSuspect = true;
  private fetches = 0;
  private timer?: NodeJS.Timeout;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly view: vscode.TreeView<unknown>,
    private readonly refresh: () => void,
  ) {
    this.listener = vscode.Disposable.from(
      view.onDidChangeVisibility(() => this.suspect()),
      // For this setting it draws from what it holds in any case.
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration("explorer.decorations") && this.suspect(),
      ),
    );
  }

  suspect(): void {
    this.isSuspect = true;
    this.waitForQuiet();
  }

  /** Wraps a fetch of rows. */
  async during<T>(fetch: () => Promise<T>): Promise<T> {
    this.fetches++;
    try {
      return await fetch();
    } finally {
      this.fetches--;
      this.waitForQuiet();
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listener.dispose();
  }

  private waitForQuiet(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!this.isSuspect || this.fetches > 0 || !this.view.visible) return;
      this.isSuspect = false;
      this.refresh();
    }, QUIET_MS);
  }
}
