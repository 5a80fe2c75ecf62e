import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, rm, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { run } from "./commands.mjs";
import { codeServerNode, installCodeServer } from "./install-code-server.mjs";
import { readJson, root } from "./project.mjs";

/** Keeps the editor off the network and free of welcome pages. */
const QUIET_SETTINGS = {
  "typescript.disableAutomaticTypeAcquisition": true,
  "npm.fetchOnlinePackageInfo": false,
  "json.schemaDownload.enable": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.settings.enableNaturalLanguageSearch": false,
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "remote.autoForwardPorts": false,
  "chat.commandCenter.enabled": false,
  "chat.disableAIFeatures": true,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "git.openRepositoryInParentFolders": "never",
};

/** A profile is one folder with all that the editor stores. Settings that it already has are kept. */
export async function prepareProfile(profile, settings = {}) {
  const file = path.join(profile, "data/User/settings.json");
  await mkdir(path.dirname(file), { recursive: true });
  await mkdir(path.join(profile, "extensions"), { recursive: true });
  if (!existsSync(file)) await writeFile(file, JSON.stringify({ ...QUIET_SETTINGS, ...settings }, null, 2));
}

export const profileArguments = (profile) => [
  `--user-data-dir=${path.join(profile, "data")}`,
  `--extensions-dir=${path.join(profile, "extensions")}`,
];

/** Makes this checkout the one installed extension of the profile. */
export async function linkCheckout(profile) {
  const { publisher, name, version } = readJson("package.json");
  const extensions = path.join(profile, "extensions");
  await rm(extensions, { recursive: true, force: true });
  await mkdir(extensions);
  await symlink(root, path.join(extensions, `${publisher}.${name}-${version}`));
}

export async function installVsix(profile, vsix) {
  const args = [await installCodeServer(), ...commonArguments(profile), "--install-extension", vsix];
  await run(codeServerNode(), args, { cwd: profile, env: environment(profile), quiet: true });
}

/**
 * Serves the editor on a free loopback port. `password: false` turns the log-in off, which is for tests only.
 * `onWindow` is called when a window has loaded.
 */
export async function startCodeServer({ profile, password, workspaceTrust = false, env = {}, onWindow }) {
  const args = [
    await installCodeServer(),
    ...commonArguments(profile),
    `--auth=${password === false ? "none" : "password"}`,
    "--bind-addr=127.0.0.1:0",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
    "--disable-getting-started-override",
    ...(workspaceTrust ? [] : ["--disable-workspace-trust"]),
  ];
  const child = spawn(codeServerNode(), [path.join(import.meta.dirname, "tether.mjs"), ...args], {
    cwd: profile,
    env: { ...environment(profile), ...env, ...(password && { PASSWORD: password }) },
    // A process group of its own, which takes the extension host and the language servers down with it.
    detached: true,
  });
  const exited = once(child, "exit");
  child.stdout.on("data", (text) => text.includes("Launched Extension Host Process") && onWindow?.());

  async function stop() {
    child.stdin.destroy();
    await exited;
  }
  return { origin: await listeningOrigin(child), exited, stop };
}

const commonArguments = (profile) => [`--config=${path.join(profile, "config.yaml")}`, ...profileArguments(profile)];

function environment(profile) {
  // The ones left out would override the arguments, or hand the command to an editor that is already running.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PORT|HASHED_PASSWORD|CODE_SERVER_.*|VSCODE_.*)$/.test(name),
  );
  return { ...Object.fromEntries(inherited), EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: path.join(profile, "share") };
}

function listeningOrigin(child) {
  const log = [];
  return new Promise((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        if (log.length < 100) log.push(line);
        const origin = /HTTP server listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
        if (origin) resolve(origin);
      });
    }
    child.once("close", () => reject(new Error(`code-server did not start:\n${log.join("\n")}`)));
  });
}
