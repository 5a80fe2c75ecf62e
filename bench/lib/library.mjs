import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { benchPath, distPath } from "./paths.mjs";

const builtApi = {
  name: "built-api",
  setup(bundler) {
    bundler.onResolve({ filter: /^@ucdjs\/pipeline-/ }, ({ path }) => {
      const module = /\w+$/.exec(path)[0];
      return { path: pathToFileURL(distPath("runtime", `${module}.js`)).href, external: true };
    });
  },
};

/** Compiles a workload's pipeline file ahead, as a program that uses the library would be, and gives the arguments that run it. */
export async function libraryArguments(folder, [, ...ids], scratch) {
  const file = readdirSync(folder).find((name) => name.endsWith(".ucd-pipeline.ts"));
  const outfile = join(scratch, "pipelines.mjs");
  await build({
    entryPoints: [join(folder, file)],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    plugins: [builtApi],
  });
  return [benchPath("lib/library-program.mjs"), outfile, ...ids];
}
