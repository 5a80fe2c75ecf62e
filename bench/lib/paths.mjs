import { join } from "node:path";
import { root } from "../../scripts/lib/project.mjs";

export const UCD_DIR = process.env.UCD_DIR ?? "/usr/share/unicode";
export const CLI = join(root, "dist/runtime/cli.js");

export const benchPath = (...segments) => join(root, "bench", ...segments);
export const distPath = (...segments) => join(root, "dist", ...segments);
