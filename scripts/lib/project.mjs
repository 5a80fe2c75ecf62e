import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const cacheFolder = path.join(root, ".cache");

export const readJson = (...segments) => JSON.parse(readFileSync(path.resolve(root, ...segments), "utf8"));
