import { fileURLToPath } from "node:url";

/** The folder of the built runtime. The build puts all of its chunks there. */
export const RUNTIME_URL = new URL("./", import.meta.url).href;

/** An entry point of the built runtime. */
export function runtimeFile(name: string): string {
  return fileURLToPath(`${RUNTIME_URL}${name}.js`);
}
