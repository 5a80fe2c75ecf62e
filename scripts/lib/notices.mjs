import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { globSync } from "tinyglobby";
import { PLUGIN_NAME } from "../../tsserver-plugin/build.mjs";
import { readJson, root } from "./project.mjs";

export const NOTICES_FILE = path.join(root, "THIRD-PARTY-NOTICES.txt");

/** The licence of every package that the present build holds code of, or that the VSIX ships whole. */
export function renderNotices() {
  const notices = new Set([...bundledPackages(), ...shippedPackages()].map(noticeOf).sort());
  return ["UCD Pipelines includes the software below. `npm run package` writes this file.\n", ...notices].join(
    `\n${"=".repeat(80)}\n`,
  );
}

/** The source maps name every file that went into a bundle. */
function bundledPackages() {
  const maps = globSync(["dist/**/*.map", `node_modules/${PLUGIN_NAME}/*.map`], { cwd: root, absolute: true });
  const sources = maps.flatMap((map) => readJson(map).sources.map((source) => path.resolve(path.dirname(map), source)));
  const folders = sources.flatMap(
    (source) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(source.replaceAll("\\", "/")) ?? [],
  );
  return [...new Set(folders)].filter((folder) => !folder.endsWith(PLUGIN_NAME)).flatMap(installedCopy);
}

/** A library's own source map can name a package that it has bundled, in the place where its author had it installed. */
function installedCopy(folder) {
  const name = folder.split("node_modules/").at(-1);
  const candidates = createRequire(`${folder}/`)
    .resolve.paths(name)
    .map((modules) => path.join(modules, name));
  return candidates.find((candidate) => existsSync(path.join(candidate, "package.json"))) ?? [];
}

/** The optional ones are the binaries of `typescript` and `esbuild`, under the same licences as those. */
function shippedPackages() {
  const packages = Object.entries(readJson("package-lock.json").packages);
  return packages
    .filter(([folder, { dev, optional, devOptional }]) => folder && !dev && !optional && !devOptional)
    .map(([folder]) => folder);
}

function noticeOf(folder) {
  const { name, license } = readJson(folder, "package.json");
  const files = globSync("{*licen[cs]e,notice}*", {
    cwd: path.resolve(root, folder),
    absolute: true,
    caseSensitiveMatch: false,
  }).sort();
  if (files.length === 0 && !license) throw new Error(`${name} states no licence.`);
  const texts = files.map((file) => readFileSync(file, "utf8").replaceAll("\r\n", "\n").trim());
  return `${[`${name} (${license})`, ...texts].join("\n\n")}\n`;
}
