import type { Node } from "../../project/syntax.js";

/** `root` and every node below it. It does not recurse, because a long chain of operators is deeper than the stack. */
export function* descendantsOf(root: Node): Generator<Node> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    node.forEachChild((child) => void pending.push(child));
  }
}
