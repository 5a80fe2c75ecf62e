import type { ListSpan, Span } from "../../project/span.js";
import type { Node } from "../../project/syntax.js";
import type { Value } from "./values.js";

export interface Binding {
  value: Value;
  /** Whether any code has read it. */
  used?: boolean;
}

export class Scope {
  readonly file: string;
  readonly parent: Scope | undefined;
  readonly bindings = new Map<string, Binding>();

  constructor(file: string, parent?: Scope) {
    this.file = file;
    this.parent = parent;
  }

  child(): Scope {
    return new Scope(this.file, this);
  }

  /** An existing binding is reused, because an export may already hold it. */
  declare(name: string, value: Value): void {
    const binding = this.bindings.get(name);
    if (binding) binding.value = value;
    else this.bindings.set(name, { value });
  }

  find(name: string): Binding | undefined {
    return this.bindings.get(name) ?? this.parent?.find(name);
  }

  spanOf(node: Node): Span {
    return { file: this.file, start: Math.min(node.getStart(), node.end), end: node.end };
  }

  listSpanOf(node: Node, items: readonly Node[]): ListSpan {
    return { ...this.spanOf(node), lastItemEnd: items.length > 0 ? items[items.length - 1]!.end : undefined };
  }
}
