import { createRequire } from "node:module";
import { dirname } from "node:path";

const requireHere = createRequire(import.meta.url);

/** The folder of this package, found by its own name so that it is the same from the source and from `dist`. */
export const packageRoot: string = dirname(requireHere.resolve("ucd-pipelines/package.json"));

/** The `@types` folder that holds the Node types shipped with the server. */
export const shippedTypeRoot: string = dirname(dirname(requireHere.resolve("@types/node/package.json")));
