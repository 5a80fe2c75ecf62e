import { installVsix, linkCheckout, startCodeServer } from "../../scripts/lib/code-server.mjs";
import { openBrowser } from "./browser.mjs";
import { eventually } from "./eventually.mjs";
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
    const serve = () => startCodeServer({ profile, password: false, workspaceTrust: options.trusted === false, env });
    let server = await serve();
    cleanUps.push(() => server.stop());
    const { browser, page } = await openBrowser(options.viewport);
    cleanUps.push(() => browser.close());
    async function openFolder(inPage) {
      await inPage.goto(`${server.origin}/?${new URLSearchParams({ folder })}`);
      const opened = new Workbench(inPage);
      await opened.ready();
      return opened;
    }
    return Object.assign(await openFolder(page), {
      folder,
      profile,
      home,
      close,
      writeFiles: (files) => writeFiles(folder, files),
      /**
       * Goes to the address of a `.code-workspace` file. VS Code for the web reads that file while it starts, and shows no
       * folders if the answer comes too early. It keeps the answer, so the next load has them.
       */
      openWorkspace(address) {
        return eventually(async () => {
          await page.goto(new URL(address, server.origin).href);
          await this.ready();
          await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor({ timeout: 15_000 });
        }, 120_000);
      },
      /** A second window on the same folder. */
      openWindow: async () => openFolder(await page.context().newPage()),
      /** Stops the editor and all its processes, and starts it again at another address. */
      async restart() {
        await page.goto("about:blank");
        await server.stop();
        // As `npm start` does each time.
        if (!options.vsix) await linkCheckout(profile);
        server = await serve();
        await openFolder(page);
      },
    });
  } catch (error) {
    await close();
    throw error;
  }
}
