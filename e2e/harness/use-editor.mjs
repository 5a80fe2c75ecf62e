import { cp } from "node:fs/promises";
import path from "node:path";
import { afterAll, afterEach, beforeAll } from "vitest";
import { openEditor } from "./editor.mjs";

/** One editor for the enclosing file or `describe`. `options` are those of `openEditor`, or a function that gives them. */
export function useEditor(options) {
  let editor;
  beforeAll(async () => {
    editor = await openEditor(typeof options === "function" ? await options() : options);
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") await keepEvidence(editor, task.name);
  });
  afterAll(() => editor?.close());
  return new Proxy(
    {},
    { get: (_, name) => (typeof editor[name] === "function" ? editor[name].bind(editor) : editor[name]) },
  );
}

/** A screenshot, the editor's logs beside it, and the notifications, which have left the screen by now. */
async function keepEvidence(editor, testName) {
  const screenshot = await editor.screenshot(`failed-${testName.replaceAll(/\W+/g, "-").slice(0, 80)}`);
  await cp(path.join(editor.profile, "data/logs"), screenshot.replace(/\.png$/, "-logs"), { recursive: true });
  const bell = editor.page.locator("[id='status.notifications'] a");
  await bell.dispatchEvent("click");
  await editor.page.locator(".notifications-center.visible").waitFor();
  console.error("Notifications:", await editor.notifications());
  await bell.dispatchEvent("click");
}
