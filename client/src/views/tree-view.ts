import * as vscode from "vscode";
import { STATUS_ICONS } from "../model/status-icons.js";
import { oneLine, printable, truncate } from "../model/text.js";
import type { Subject, TreeNode } from "../model/tree/node.js";
import { editorLocation } from "../workspace-files.js";
import { markedUri } from "./change-marks.js";
import { openOutputCommand } from "./output-documents.js";
import { TreeRepair } from "./tree-repair.js";

/** A node in its place. Commands in the tree's menus receive one. */
export class Row {
  constructor(
    readonly id: string,
    readonly node: TreeNode,
    readonly parent?: Row,
  ) {}
}

const ICON_COLORS: Record<string, string> = {
  pass: "testing.iconPassed",
  error: "problemsErrorIcon.foreground",
  warning: "problemsWarningIcon.foreground",
  history: "testing.iconQueued",
};

function iconOf({ status, icon }: TreeNode): vscode.ThemeIcon {
  const id = status ? STATUS_ICONS[status] : icon;
  return id
    ? new vscode.ThemeIcon(id, new vscode.ThemeColor(ICON_COLORS[id] ?? "icon.foreground"))
    : vscode.ThemeIcon.File;
}

function collapsibleState({ children, expanded }: TreeNode): vscode.TreeItemCollapsibleState {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  if (!children) return None;
  return expanded ? Expanded : Collapsed;
}

/** A built-in command where one will do: only those still work when a refresh comes between the click and its handling. */
function openCommand({ output, location }: Subject): vscode.Command | undefined {
  if (output?.record.content) return openOutputCommand(output);
  const target = location && editorLocation(location);
  return target && { command: "vscode.open", title: "Open", arguments: [target.uri, { selection: target.range }] };
}

/** Shows plain nodes. Labels and tooltips are strings, never Markdown, so users' text stays text. */
export class TreeView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Row>;
  private readonly repair: TreeRepair;

  constructor(
    id: string,
    private readonly roots: () => Promise<TreeNode[]>,
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
    this.repair = new TreeRepair(this.view, () => this.refresh());
  }

  refresh(): void {
    this.changed.fire();
  }

  getChildren(parent?: Row): Promise<Row[]> {
    return this.repair.during(() => this.rowsBelow(parent));
  }

  private async rowsBelow(parent?: Row): Promise<Row[]> {
    const repeats = new Map<string, number>();
    const nodes = parent ? await parent.node.children?.() : await this.roots();
    return (nodes ?? []).map((node) => {
      const key = JSON.stringify(truncate(node.key, 500));
      const repeat = repeats.get(key) ?? 0;
      repeats.set(key, repeat + 1);
      // VS Code heeds a row's collapsible state only when it first sees its id.
      return new Row(`${parent?.id ?? ""}/${key}:${repeat}:${collapsibleState(node)}`, node, parent);
    });
  }

  getParent(row: Row): Row | undefined {
    return row.parent;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { node } = row;
    const item = new vscode.TreeItem(oneLine(node.label) || '""', collapsibleState(node));
    item.id = row.id;
    item.description = node.description && oneLine(node.description);
    item.tooltip = node.tooltip && printable(truncate(node.tooltip, 2000));
    item.iconPath = iconOf(node);
    item.contextValue = node.traits?.filter(Boolean).join(" ");
    item.resourceUri = node.traits?.includes("file") ? markedUri(node.label, node.change) : undefined;
    item.command = openCommand(node.subject);
    item.accessibilityInformation = node.status && {
      label: oneLine([node.label, node.status, node.description].join(", ")),
    };
    return item;
  }

  /** Finds a top-level row, through its page if need be, and shows it. */
  async reveal(matches: (node: TreeNode) => boolean, options: { select: boolean; focus: boolean }): Promise<void> {
    const rows = await this.rowsBelow();
    for (const row of rows) {
      if (matches(row.node)) {
        const revealed = this.view.reveal(row, { ...options, expand: true });
        return Promise.resolve(revealed).finally(() => this.repair.suspect());
      }
      if (row.node.key.startsWith("page ")) rows.push(...(await this.rowsBelow(row)));
    }
  }

  dispose(): void {
    vscode.Disposable.from(this.repair, this.view, this.changed).dispose();
  }
}
