import { truncate } from "../text.js";
import type { TreeNode } from "./node.js";

/** A node in its place. Commands in the tree's menus receive one. */
export class Row {
  constructor(
    readonly id: string,
    public node: TreeNode,
    readonly parent?: Row,
  ) {}
}

/** The rows below `parent` as they are now. Without one, the top rows. */
export type RowSource = (parent?: Row) => Promise<Row[]>;

export function rowsOf(nodes: readonly TreeNode[], parent?: Row): Row[] {
  const repeats = new Map<string, number>();
  return nodes.map((node) => {
    const key = JSON.stringify(truncate(node.key, 500));
    const repeat = repeats.get(key) ?? 0;
    repeats.set(key, repeat + 1);
    // VS Code heeds whether a row has children, and starts expanded, only when it first sees its id.
    const shape = node.children ? Boolean(node.expanded) : "leaf";
    return new Row(`${parent?.id ?? ""}/${key}:${repeat}:${shape}`, node, parent);
  });
}

/** The rows that a view has been given, so that only those that have changed are drawn again. */
export class DrawnRows {
  private top?: Row[];
  private readonly children = new WeakMap<Row, Row[]>();
  private readonly spoilt = new WeakSet<Row>();

  /** `lookOf` is equal for rows that a user cannot tell apart. */
  constructor(
    private readonly source: RowSource,
    private readonly lookOf: (row: Row) => string,
  ) {}

  /** Gives rows to the view. */
  async fetch(parent?: Row): Promise<Row[]> {
    const rows = await this.source(parent);
    this.remember(parent, rows);
    return rows;
  }

  below(parent?: Row): Row[] | undefined {
    return parent ? this.children.get(parent) : this.top;
  }

  /** The view has dropped the rows below `parent`, and will ask for them again. */
  forget(parent?: Row): void {
    this.remember(parent, undefined);
  }

  /** Makes the next update name this row, changed or not. */
  spoil(row: Row): void {
    this.spoilt.add(row);
  }

  /**
   * Gives each drawn row its present node, and names the outermost rows to draw again: those that look otherwise, or have
   * other children. `undefined` stands for the whole tree.
   */
  async update(parent?: Row): Promise<(Row | undefined)[]> {
    const drawn = this.below(parent);
    if (!drawn) return [];
    const present = await this.source(parent);
    const areSameRows = drawn.length === present.length && drawn.every(({ id }, index) => id === present[index]!.id);
    if (!areSameRows) return [parent];

    const outdated: (Row | undefined)[] = [];
    for (const [index, row] of drawn.entries()) {
      const hasChanged = this.spoilt.delete(row) || this.lookOf(row) !== this.lookOf(present[index]!);
      row.node = present[index]!.node;
      outdated.push(...(hasChanged ? [row] : await this.update(row)));
    }
    return outdated;
  }

  private remember(parent: Row | undefined, rows: Row[] | undefined): void {
    if (!parent) this.top = rows;
    else if (rows) this.children.set(parent, rows);
    else this.children.delete(parent);
  }
}
