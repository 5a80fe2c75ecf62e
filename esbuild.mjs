// Builds dist/. Usage: node esbuild.mjs [part…], with the parts named below; all of them by default.
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { buildTsserverPlugin } from "./tsserver-plugin/build.mjs";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  sourcemap: "linked",
  sourcesContent: false,
  logLevel: "warning",
};

const esm = {
  ...shared,
  format: "esm",
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  mainFields: ["module", "main"],
  external: ["esbuild", "typescript", "typescript/*"],
  // Bundled CommonJS libraries require Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};

/** esbuild makes a chunk for each set of entry points that share code, and each chunk costs a run half a millisecond to load. */
const oneSharedChunk = {
  name: "one-shared-chunk",
  setup(plugins) {
    const entries = new Set();
    plugins.onResolve({ filter: /^\./ }, ({ kind, resolveDir, path }) => {
      if (kind === "entry-point" || kind === "dynamic-import")
        entries.add(resolve(resolveDir, path).replace(/\.js$/, ".ts"));
    });
    plugins.onLoad({ filter: /\.ts$/ }, async ({ path }) =>
      entries.has(path)
        ? {
            contents: `${await readFile(path, "utf8")}\nimport ${JSON.stringify(resolve("runtime/src/every-run.ts"))};`,
            loader: "ts",
          }
        : undefined,
    );
  },
};

const parts = {
  runtime: () =>
    build({
      ...esm,
      outdir: "dist/runtime",
      plugins: [oneSharedChunk],
      // The ES build of fdir loads a second picomatch from disk.
      alias: { "node:process": "./runtime/src/global-process.ts", fdir: "./node_modules/fdir/dist/index.cjs" },
      // Less to parse at every start. Names stay, for stacks and for filters that describe themselves.
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
      // In one folder, so that any chunk can name an entry point by a relative URL.
      chunkNames: "chunk-[name]-[hash]",
      entryPoints: {
        commands: "runtime/src/cli/commands.ts",
        host: "runtime/src/host/main.ts",
        core: "runtime/src/pipeline/index.ts",
        sources: "runtime/src/sources/index.ts",
        transforms: "runtime/src/transforms/index.ts",
        presets: "runtime/src/presets/index.ts",
        executor: "runtime/src/executor/index.ts",
      },
    }).then(() =>
      build({
        // These must start at once, so they share no chunk.
        ...esm,
        splitting: false,
        outdir: "dist/runtime",
        entryPoints: {
          cli: "runtime/src/cli/main.ts",
          watchdog: "runtime/src/watchdog/thread.ts",
        },
      }),
    ),
  types: () =>
    promisify(execFile)(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "runtime/tsconfig.types.json"]),
  server: () => build({ ...esm, outdir: "dist/server", entryPoints: { main: "server/src/main.ts" } }),
  client: () =>
    Promise.all([
      build({
        ...shared,
        format: "cjs",
        mainFields: ["module", "main"],
        external: ["vscode"],
        minify: true,
        keepNames: true,
        entryPoints: {
          extension: "client/src/extension.ts",
          "property-worker": "client/src/model/properties/worker.ts",
        },
        outdir: "dist/client",
        outExtension: { ".js": ".cjs" },
      }),
      build({
        ...shared,
        platform: "browser",
        target: "chrome130",
        format: "iife",
        loader: { ".ttf": "file" },
        minify: true,
        entryPoints: { graph: "client/webview/graph/main.ts" },
        outdir: "dist/client",
      }),
    ]),
  plugin: buildTsserverPlugin,
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
await Promise.all(wanted.map((name) => parts[name]()));
