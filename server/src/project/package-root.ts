import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const requireHere = createRequire(import.meta.url);

/** The folder of this package, found by its own name so that it is the same from the source and from `dist`. */
export const packageRoot: string = dirname(requireHere.resolve("ucd-pipelines/package.json"));

export const shippedNodeTypes: string = join(dirname(requireHere.resolve("@types/node/package.json")), "index.d.ts");
