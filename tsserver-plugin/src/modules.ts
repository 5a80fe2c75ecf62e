import type * as ts from "@typescript/typescript6";
import { API_MODULES } from "../../runtime/src/rules/api-modules.js";
import { ambientDeclarationOf, entryOf, NODE_TYPES } from "./layout.js";
import { isPipelineFile } from "../../runtime/src/rules/projects.js";

type TypeScript = typeof ts;

/** An ambient declaration cannot import the specifier that it declares, so it uses the second one. */
const ENTRY_BY_SPECIFIER = new Map(
  API_MODULES.flatMap(({ specifier, name }) => [
    [specifier, entryOf(name)],
    [`${specifier}/bundled`, entryOf(name)],
  ]),
);

/** Gives a project the bundled API where it has none installed. A project that does not use the API stays as it is. */
export function supplyApiModules(
  typescript: TypeScript,
  project: ts.server.Project,
  host: ts.LanguageServiceHost,
): void {
  const resolve = host.resolveModuleNameLiterals?.bind(host);
  if (!resolve) return;
  host.resolveModuleNameLiterals = (literals, ...rest) =>
    resolve(literals, ...rest).map((resolution, index) => {
      const entry = resolution.resolvedModule ? undefined : ENTRY_BY_SPECIFIER.get(literals[index]!.text);
      return entry
        ? {
            resolvedModule: {
              resolvedFileName: entry,
              extension: typescript.Extension.Dts,
              isExternalLibraryImport: true,
            },
          }
        : resolution;
    });

  const getRootFiles = host.getScriptFileNames.bind(host);
  host.getScriptFileNames = () => {
    const roots = getRootFiles();
    const users = roots.filter((file) => isOpenApiUser(project, file));
    if (users.length === 0) return roots;
    const isInstalled = (specifier: string): boolean =>
      users.some(
        (file) => typescript.resolveModuleName(specifier, file, project.getCompilerOptions(), project).resolvedModule,
      );
    const missing = API_MODULES.filter(({ specifier }) => !isInstalled(specifier));
    return [...roots, NODE_TYPES, ...missing.map(({ name }) => ambientDeclarationOf(name))];
  };
}

/** Only open files take auto-imports, and there are few of them. */
function isOpenApiUser(project: ts.server.Project, file: string): boolean {
  const script = project.projectService.getScriptInfo(file);
  if (!script?.isScriptOpen()) return false;
  if (isPipelineFile(file)) return true;
  const snapshot = script.getSnapshot();
  const text = snapshot.getText(0, snapshot.getLength());
  return API_MODULES.some(({ specifier }) => text.includes(specifier));
}
