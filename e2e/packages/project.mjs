import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { npm, run } from "../../scripts/lib/commands.mjs";
import { root } from "../../scripts/lib/project.mjs";
import { writeFiles } from "../harness/sandbox.mjs";

/** An empty npm project outside the checkout, which sees none of the checkout's programs or packages. */
export async function createProject() {
  const home = await mkdtemp(path.join(tmpdir(), "ucd-npm-"));
  const cwd = path.join(home, "my project");
  const PATH = process.env.PATH.split(path.delimiter)
    .filter((folder) => !folder.startsWith(root))
    .join(path.delimiter);
  const env = { ...process.env, PATH, NODE_PATH: "", NO_COLOR: "1", UCD_PIPELINES_CACHE_DIR: path.join(home, "cache") };
  const options = { cwd, env, quiet: true };
  await mkdir(cwd);
  await writeFiles(cwd, { "package.json": `{ "private": true, "type": "module" }` });
  return {
    home,
    cwd,
    options,
    install: (...specifiers) => npm(["install", "--prefer-offline", "--no-audit", ...specifiers], options),
    /** Runs an installed program. It gives the standard output, or rejects with all output. */
    npx: (program, ...args) => run(path.join(cwd, "node_modules/.bin", program), args, options),
    remove: () => rm(home, { recursive: true, force: true }),
  };
}
