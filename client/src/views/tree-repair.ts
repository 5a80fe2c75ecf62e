import * as vscode from "vscode";

/** How long VS Code must have asked for no rows before a drawing counts as finished. */
const QUIET_MS = 400;

/**
 * VS Code fetches the children of a tree's rows in batches, and hands them out by position. When it draws rows that it
 * already holds, a level's batch is replaced by the next one's before it has been handed out, and rows get each other's
 * children. It does so after a change of theme, and when one refresh overlaps another, as when a view opens or a row is
 * revealed. An extension cannot see or prevent that, but a drawing that starts with a fetch of the top rows is sound.
 * So after any such event, the tree is refreshed unless that fetch has come by itself.
 */
export class TreeRepair implements vscode.Disposable {
  private isSuspect = false;
  private fetches = 0;
  private timer?: NodeJS.Timeout;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly view: vscode.TreeView<unknown>,
    private readonly refresh: () => void,
  ) {
    this.listeners = vscode.Disposable.from(
      view.onDidChangeVisibility(() => this.suspect()),
      vscode.window.onDidChangeActiveColorTheme(() => this.suspect()),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration("workbench.iconTheme") && this.suspect(),
      ),
    );
  }

  /** VS Code may have drawn from what it holds. */
  suspect(): void {
    this.isSuspect = true;
    this.waitForQuiet();
  }

  /** Wraps a fetch of rows. */
  async during<T>(isTop: boolean, fetch: () => Promise<T>): Promise<T> {
    this.fetches++;
    if (isTop) this.isSuspect = false;
    try {
      return await fetch();
    } finally {
      this.fetches--;
      this.waitForQuiet();
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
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
