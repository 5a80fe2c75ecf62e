import { chromium } from "playwright-core";
import { findChromium } from "../../scripts/lib/system-packages.mjs";

const isLoopback = (url) => url.hostname === "127.0.0.1";

/** A headless Chromium that can reach nothing but loopback. */
export async function openBrowser(viewport = { width: 1400, height: 900 }) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("Chromium was not found: install it, or set CHROMIUM_PATH.");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const context = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(60_000);
  await context.route(
    (url) => !isLoopback(url),
    (route) => route.abort(),
  );
  return { browser, page: await context.newPage() };
}
