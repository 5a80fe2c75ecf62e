import { basename } from "node:path";

export { isPipelineFile, isSourceFile } from "../../../runtime/src/rules/projects.js";

export function isDeclarationFile(file: string): boolean {
  return /\.d\.[cm]?ts$/.test(file);
}

/** Whether a change to the file can alter projects, compiler options or what is installed. */
export function isConfigurationFile(file: string): boolean {
  return /^(tsconfig.*\.json|package\.json|\.?package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock|node_modules)$/.test(
    basename(file),
  );
}
