import type * as ts from "@typescript/typescript6";
import { offerPublicImportsOnly } from "./auto-imports.js";
import { hideDuplicateDiagnostics } from "./diagnostics.js";
import { supplyApiModules } from "./modules.js";
import { leaveIdsToServer } from "./references.js";

/** Loaded by VS Code's own TypeScript server, once for each of its projects. */
export const init: ts.server.PluginModuleFactory = ({ typescript }) => ({
  create({ project, languageServiceHost, languageService }) {
    supplyApiModules(typescript, project, languageServiceHost);
    return {
      ...languageService,
      ...hideDuplicateDiagnostics(languageService),
      ...leaveIdsToServer(typescript, languageService),
      ...offerPublicImportsOnly(languageService),
    };
  },
});
