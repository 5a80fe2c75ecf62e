// The first pipeline file, for New Pipeline and `ucd-pipelines init`.
import { lstatSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";

/** The id in the starter's text, and the one that is offered first. */
export const STARTER_ID = "my-pipeline";

const starterPath = (folder: string, id: string): string => join(folder, `${id}.ucd-pipeline.ts`);

/** What is wrong with the form of an id, which also names a file. */
export function objectionToId(id: string): string | undefined {
  return /^[a-z0-9][\w.-]{0,99}$/i.test(id) ? undefined : "Use letters, digits and hyphens, such as line-break.";
}

/** Says so if the starter's file is there already. */
export function objectionToFile(folder: string, id: string): string | undefined {
  const path = starterPath(folder, id);
  return lstatSync(path, { throwIfNoEntry: false }) ? `${basename(path)} exists already.` : undefined;
}

/** Gives the path of the new file. It never replaces one. `packageFolder` holds the extension or the npm package. */
export async function writeStarter(packageFolder: string, folder: string, id: string): Promise<string> {
  const template = await readFile(join(packageFolder, "media/new-pipeline.txt"), "utf8");
  const path = starterPath(folder, id);
  await writeFile(path, template.replaceAll(STARTER_ID, id), { flag: "wx" });
  return path;
}
