import { randomBytes } from "node:crypto";
import path from "node:path";
import which from "which";
import { linkCheckout, prepareProfile, startCodeServer } from "./code-server.mjs";
import { run } from "./commands.mjs";
import { cacheFolder, root } from "./project.mjs";
import { ensureSystemPackages } from "./system-packages.mjs";

const folder = path.join(root, "test-fixtures/colors");

export async function openExample() {
  const code = await which("code", { nothrow: true });
  await (code ? openInDesktop(code) : serveToBrowser());
}

function openInDesktop(code) {
  const args = ["--new-window", `--extensionDevelopmentPath=${path.resolve(root)}`, folder];
  // On Windows `code` is a batch file, which only a shell can start.
  if (process.platform === "win32")
    return run([code, ...args].map((word) => `"${word}"`).join(" "), [], { shell: true });
  return run(code, args);
}

async function serveToBrowser() {
  await ensureSystemPackages(["ripgrep"]);
  const profile = path.join(cacheFolder, "profile");
  await prepareProfile(profile);
  await linkCheckout(profile);
  const password = randomBytes(12).toString("hex");
  const server = await startCodeServer({ profile, password });
  console.log(
    `\nAddress:  ${server.origin}/?folder=${encodeURIComponent(folder).replaceAll("%2F", "/")}\nPassword: ${password}\n\nPress Ctrl-C to stop.`,
  );
  await server.exited;
  throw new Error("code-server has stopped.");
}
