import fs from "node:fs";
import module, { createRequire } from "node:module";
import path, { dirname, join } from "node:path";
import url from "node:url";

const requireHere = createRequire(import.meta.url);

/** The folder of this package, found by its own name so that it is the same from the source and from `dist`. */
export const packageRoot: string = dirname(requireHere.resolve("ucd-pipelines/package.json"));

export const shippedNodeTypes: string = join(dirname(requireHere.resolve("@types/node/package.json")), "index.d.ts");

/**
 * The client of the compiler is bundled, which loads faster, so it cannot find the binary that is installed beside its
 * package.
 */
export function compilerBinary(): string {
  const finder = requireHere(join(dirname(requireHere.resolve("typescript/package.json")), "lib", "getExePath.js"));
  return finder.default({ fs, module, path, url });
}
