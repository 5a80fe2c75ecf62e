import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import which from "which";
import { npm } from "./commands.mjs";
import { cacheFolder } from "./project.mjs";

/** The release that holds VS Code 1.100.3, the oldest that the manifest allows. */
const VERSION = "4.100.3";
export const VSCODE_VERSION = "1.100.3";
const GYP = "node-gyp rebuild";

// Native modules are built for one Node ABI.
const home = path.join(cacheFolder, `code-server-${VERSION}-abi${process.versions.modules}`);

/** Gives the path of code-server's entry script, installing it first if need be. */
export async function installCodeServer() {
  if (!existsSync(home)) await installAtomically();
  return path.join(home, "node_modules/code-server/out/node/entry.js");
}

/** `home` appears by a rename, so an interrupted or concurrent install never passes for a finished one. */
async function installAtomically() {
  const ripgrep = await which("rg", { nothrow: true });
  if (!ripgrep) throw new Error("code-server needs ripgrep: install it, so that `rg` is on the PATH.");
  console.log(`Installing code-server ${VERSION} into .cache/ (once, about a minute)`);
  await mkdir(cacheFolder, { recursive: true });
  const staging = await mkdtemp(`${home}-partial-`);
  try {
    await installInto(staging, ripgrep);
    await rename(staging, home);
  } catch (error) {
    if (!existsSync(home)) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function installInto(folder, ripgrep) {
  const vscode = path.join(folder, "node_modules/code-server/lib/vscode");
  await writeFile(
    path.join(folder, "package.json"),
    JSON.stringify({ private: true, dependencies: { "code-server": VERSION } }),
  );
  await installPackages(folder, { argon2: "node-pre-gyp rebuild --build-from-source" });
  await installPackages(vscode, { "@vscode/spdlog": GYP, "native-watchdog": GYP, "node-pty": GYP });
  await installPackages(path.join(vscode, "extensions"), {});
  await symlink("node_modules", path.join(vscode, "node_modules.asar"));
  const ripgrepFolder = path.join(vscode, "node_modules/@vscode/ripgrep/bin");
  await mkdir(ripgrepFolder, { recursive: true });
  await symlink(ripgrep, path.join(ripgrepFolder, "rg"));
}

/** Some install scripts download binaries from outside the registry, so none runs by itself and native modules are compiled here. */
async function installPackages(folder, nativeModules) {
  await npm(["install", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: folder, quiet: true });
  const env = { ...process.env, JOBS: "max" };
  for (const [name, build] of Object.entries(nativeModules)) {
    await npm(["explore", name, "--", build], { cwd: folder, env, quiet: true });
  }
}
