import { access } from "node:fs/promises";
import path from "node:path";
import { downloadAndUnzipVSCode, runTests } from "@vscode/test-electron";
import { profileArguments, startCodeServer } from "../../scripts/lib/code-server.mjs";
import { VSCODE_VERSION } from "../../scripts/lib/install-code-server.mjs";
import { cacheFolder, root } from "../../scripts/lib/project.mjs";
import { openBrowser } from "../harness/browser.mjs";
import { eventually } from "../harness/eventually.mjs";

const SUITE_TIME_LIMIT = 10 * 60_000;

/** Gives `{ name, run(sandbox, suitePath, resultsFile) }`. UCD_TEST_RUNNER chooses; else VS Code is downloaded only on a desktop. */
export async function chooseRunner() {
  const { UCD_TEST_RUNNER: wanted, UCD_CODE_SERVER, CI, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (wanted === "code-server") return codeServer;
  if (wanted === "electron") return electron();
  if (wanted) throw new Error(`UCD_TEST_RUNNER is "${wanted}", but must be "electron" or "code-server".`);
  const hasDisplay = process.platform !== "linux" || DISPLAY || WAYLAND_DISPLAY;
  if (CI || UCD_CODE_SERVER || !hasDisplay) return codeServer;
  return electron().catch((error) => {
    console.warn(`VS Code could not be downloaded (${error.message}), so the suite runs under code-server.`);
    return codeServer;
  });
}

async function electron() {
  const vscodeExecutablePath = await downloadAndUnzipVSCode({
    version: VSCODE_VERSION,
    cachePath: path.join(cacheFolder, "vscode"),
  });
  return {
    name: "electron",
    run: ({ folder, profile, env }, suitePath) =>
      runTests({
        vscodeExecutablePath,
        extensionDevelopmentPath: root,
        extensionTestsPath: suitePath,
        extensionTestsEnv: env,
        launchArgs: [folder, ...profileArguments(profile)],
      }),
  };
}

const codeServer = {
  name: "code-server",
  async run({ folder, profile, env }, suitePath, resultsFile) {
    const { browser, page } = await openBrowser();
    let server;
    try {
      // Newer releases take an extension and its tests from the address only with this option.
      const forTests = { ...env, VSCODE_OPTIONS: "enable-smoke-test-driver" };
      server = await startCodeServer({ profile, password: false, env: forTests });
      const remote = (file) => `vscode-remote://${new URL(server.origin).host}${encodeURI(file)}`;
      const payload = JSON.stringify([
        ["extensionDevelopmentPath", remote(root)],
        ["extensionTestsPath", remote(suitePath)],
      ]);
      await page.goto(`${server.origin}/?${new URLSearchParams({ folder, payload })}`);
      await eventually(() => access(resultsFile), SUITE_TIME_LIMIT);
    } finally {
      await browser.close();
      await server?.stop();
    }
  },
};
