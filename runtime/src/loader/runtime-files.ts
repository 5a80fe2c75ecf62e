import { fileURLToPath } from "node:url";

/** An entry point of the built runtime. The build puts all of its chunks in one folder. */
export function runtimeFile(name: string): string {
  return fileURLToPath(new URL(`./${name}.js`, import.meta.url));
}
