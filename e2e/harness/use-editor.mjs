import { afterAll, afterEach, beforeAll } from "vitest";
import { openEditor } from "./editor.mjs";

/** One editor for the enclosing file or `describe`. `options` are those of `openEditor`, or a function that gives them. */
export function useEditor(options) {
  let editor;
  beforeAll(async () => {
    editor = await openEditor(typeof options === "function" ? await options() : options);
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === "fail")
      await editor.screenshot(`failed-${task.name.replaceAll(/\W+/g, "-").slice(0, 80)}`);
  });
  afterAll(() => editor?.close());
  return new Proxy(
    {},
    { get: (_, name) => (typeof editor[name] === "function" ? editor[name].bind(editor) : editor[name]) },
  );
}
