import { join } from "node:path";
import { API_MODULES, type ApiModule } from "../../../runtime/src/pipeline/rules/api-modules.js";
import type { Compiler } from "./compiler.js";
import type { Config } from "./configs.js";
import { packageRoot } from "./package-root.js";

const API_BY_SPECIFIER = new Map(API_MODULES.flatMap((module) => [[module.specifier, module], [`ucd-pipelines/${module.name}`, module]]));

export function apiModuleOf(specifier: string): ApiModule | undefined {
  return API_BY_SPECIFIER.get(specifier);
}

/** The shipped declarations of each API module that `folder` has no installed copy of. */
export function missingApiTypes(compiler: Compiler, config: Config, folder: string): Promise<[name: string, file: string][]> {
  return compiler.use(async (process) => {
    const resolver = await process.resolver(config.options);
    const modules = [...API_BY_SPECIFIER];
    const installed = await Promise.all(modules.map(([name]) => resolver.resolveModuleName(name, folder)));
    return modules
      .filter((_, index) => !installed[index]?.resolvedModule)
      .map(([name, { source }]) => [name, join(packageRoot, "dist", "types", `${source}.d.ts`)]);
  });
}
