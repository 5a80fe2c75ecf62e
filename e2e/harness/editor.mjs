import { installVsix, linkCheckout, startCodeServer } from "../../scripts/lib/code-server.mjs";
import { openBrowser } from "./browser.mjs";
import { createSandbox, writeFiles } from "./sandbox.mjs";
import { Workbench } from "./workbench.mjs";

/**
 * Opens a temporary workspace in real VS Code (code-server in Chromium), with the extension installed.
 *
 * @param {object} options
 * @param {string} [options.fixture] A folder of test-fixtures/ to copy.
 * @param {Record<string, string>} [options.files] More files, by relative path.
 * @param {object} [options.settings] User settings.
 * @param {object} [options.env] Environment variables of the editor and what it starts.
 * @param {boolean} [options.trusted] `false` opens the folder in Restricted Mode.
 * @param {string} [options.vsix] Installs this package, not the checkout.
 * @param {{ width: number, height: number }} [options.viewport]
 */
export async function openEditor(options = {}) {
  const sandbox = await createSandbox(options);
  const { folder, profile, home } = sandbox;
  const cleanUps = [sandbox.remove];
  async function close() {
    while (cleanUps.length > 0) await cleanUps.pop()();
  }
  try {
    await (options.vsix ? installVsix(profile, options.vsix) : linkCheckout(profile));
    const env = { ...sandbox.env, ...options.env };
    const server = await startCodeServer({ profile, password: false, workspaceTrust: options.trusted === false, env });
    cleanUps.push(server.stop);
    const { browser, page } = await openBrowser(options.viewport);
    cleanUps.push(() => browser.close());
    await page.goto(`${server.origin}/?${new URLSearchParams({ folder })}`);
    const workbench = new Workbench(page);
    await workbench.ready();
    return Object.assign(workbench, { folder, profile, home, close, writeFiles: (files) => writeFiles(folder, files) });
  } catch (error) {
    await close();
    throw error;
  }
}
