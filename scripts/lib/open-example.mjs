import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { utimes } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import which from "which";
import { linkCheckout, prepareProfile, startCodeServer } from "./code-server.mjs";
import { run } from "./commands.mjs";
import { cacheFolder, root } from "./project.mjs";
import { ensureSystemPackages } from "./system-packages.mjs";

/** What to open, and the file to show first. The tables need Unicode data; the colours need nothing. */
export function exampleToOpen() {
  const [place, file] = existsSync("/usr/share/unicode/UnicodeData.txt")
    ? ["examples/examples.code-workspace", "examples/tables/scripts.ucd-pipeline.ts"]
    : ["test-fixtures/colors", "test-fixtures/colors/published-output-consumer.ucd-pipeline.ts"];
  return { place: path.join(root, place), file: path.join(root, file) };
}

/** The address at which the code-server of `origin` opens it. */
export function addressOf(origin, { place, file }) {
  const kind = place.endsWith(".code-workspace") ? "workspace" : "folder";
  const payload = JSON.stringify([
    ["openFile", `vscode-remote://${new URL(origin).host}${pathToFileURL(file).pathname}`],
  ]);
  return `${origin}/?${new URLSearchParams({ [kind]: place, payload })}`.replaceAll("%2F", "/");
}

export async function openExample() {
  const code = await which("code", { nothrow: true });
  await (code ? openInDesktop(code) : serveToBrowser());
}

function openInDesktop(code) {
  const { place, file } = exampleToOpen();
  const args = ["--new-window", `--extensionDevelopmentPath=${path.resolve(root)}`, place, file];
  // On Windows `code` is a batch file, which only a shell can start.
  if (process.platform === "win32")
    return run([code, ...args].map((word) => `"${word}"`).join(" "), [], { shell: true });
  return run(code, args);
}

/**
 * On a busy machine, VS Code for the web may start without the folders of a workspace file. It reads the file again when that
 * changes, once its watcher has started.
 */
async function remindOfFolders({ place }) {
  for (const delay of [2000, 3000, 10_000]) {
    await setTimeout(delay, undefined, { ref: false });
    await utimes(place, new Date(), new Date()).catch(() => {});
  }
}

async function serveToBrowser() {
  await ensureSystemPackages(["ripgrep", "unicode-data"]);
  const profile = path.join(cacheFolder, "profile");
  await prepareProfile(profile);
  await linkCheckout(profile);
  const password = randomBytes(12).toString("hex");
  const example = exampleToOpen();
  const server = await startCodeServer({ profile, password, onWindow: () => remindOfFolders(example) });
  console.log(`\nAddress:  ${addressOf(server.origin, example)}\nPassword: ${password}\n\nPress Ctrl-C to stop.`);
  await server.exited;
  throw new Error("code-server has stopped.");
}
