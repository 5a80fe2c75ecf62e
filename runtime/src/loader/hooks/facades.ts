/** Small modules that stand between an importer and a file, where TypeScript allows an import that Node refuses. */
import type { ImportedNames } from "./module-shape.js";

const quoted = JSON.stringify;

/**
 * Node offers only those exports of CommonJS that it can spot in the text; this offers all that the importer asks for.
 * With `unwrapsDefault`, a module that was compiled from `export default` gives that as its default.
 */
export function commonJsFacade(url: string, specifier: string, wanted: ImportedNames, unwrapsDefault: boolean): string {
  const names = [...new Set([...wanted.named, ...wanted.members])].filter((name) => name !== "default");
  const required = names.filter((name) => wanted.named.includes(name) && !wanted.passedOn.includes(name));
  return moduleUrl([
    `import * as seen from ${quoted(url)};`,
    `export * from ${quoted(url)};`,
    `const all = Object(seen.default);`,
    `for (const name of ${quoted(required)}) {`,
    `  if (!(name in seen || name in all)) throw new SyntaxError(${quoted(`"${specifier}" has no export "`)} + name + '".');`,
    `}`,
    `const get = (name) => (name in seen ? seen[name] : all[name]);`,
    `export default ${unwrapsDefault} && all.__esModule ? all.default : seen.default;`,
    ...names.map((name, index) => `const _${index} = get(${quoted(name)}); export { _${index} as ${quoted(name)} };`),
  ]);
}

/** `export { Row } from "./rows"` may name a type, which is gone once that file is compiled. */
export function typesFacade(url: string, types: readonly string[], hasDefault: boolean): string {
  return moduleUrl([
    `export * from ${quoted(url)};`,
    hasDefault ? `export { default } from ${quoted(url)};` : "",
    `var erased;`,
    `export { ${[...new Set(types)].map((name) => `erased as ${quoted(name)}`).join()} };`,
  ]);
}

/** The text of an ES module that hands a file to `require`, which can compile TypeScript to CommonJS. */
export function requiringModule(file: string, names: readonly string[]): string {
  return [
    `import { createRequire } from "node:module";`,
    `const all = createRequire(${quoted(file)})(${quoted(file)});`,
    `export default all;`,
    ...names
      .filter((name) => name !== "default")
      .map((name, index) => `const _${index} = all[${quoted(name)}]; export { _${index} as ${quoted(name)} };`),
  ].join("\n");
}

function moduleUrl(lines: readonly string[]): string {
  return `data:text/javascript,${encodeURIComponent(lines.join("\n"))}`;
}
