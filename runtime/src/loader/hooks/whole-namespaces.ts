/**
 * Node's namespace of a CommonJS package lacks the members that it cannot spot in the text, so code that lists them or picks
 * one by a computed name would silently find none. Such a namespace is imported a second time, through a facade.
 */
import { isBuiltin } from "node:module";
import type { Program } from "acorn";
import { ancestor } from "acorn-walk";
import { WHOLE_NAMESPACE } from "./notes.js";

/** The same code, with every line where it was. */
export function withWholeNamespaces(code: string, program: Program): string {
  const namespaces = program.body.flatMap((node) => {
    if (node.type !== "ImportDeclaration" || node.attributes.length > 0) return [];
    const specifier = String(node.source.value);
    const local = node.specifiers.find(({ type }) => type === "ImportNamespaceSpecifier")?.local;
    return local && !isBuiltin(specifier) ? { specifier, local } : [];
  });
  if (namespaces.length === 0) return code;

  const usedWhole = namesUsedWhole(program);
  let changed = code;
  for (const { specifier, local } of namespaces.filter((each) => usedWhole.has(each.local.name)).reverse()) {
    const second = `import ${local.name} from ${JSON.stringify(WHOLE_NAMESPACE + specifier)};`;
    changed = `${changed.slice(0, local.end)}$detected${changed.slice(local.end)}\n${second}\n`;
  }
  return changed;
}

/** The names that occur otherwise than in `name.member`. */
function namesUsedWhole(program: Program): Set<string> {
  const names = new Set<string>();
  ancestor(program, {
    Identifier({ name }, _, path) {
      const parent = path.at(-2);
      if (parent?.type !== "MemberExpression" || parent.computed) names.add(name);
    },
    ExportNamedDeclaration({ specifiers }) {
      for (const { local } of specifiers) if (local.type === "Identifier") names.add(local.name);
    },
  });
  return names;
}
