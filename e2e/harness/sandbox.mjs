import { cp, mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { prepareProfile } from "../../scripts/lib/code-server.mjs";
import { root } from "../../scripts/lib/project.mjs";

/** Typed text arrives as it is, nothing is saved unasked, and dialogs are part of the page. */
const TEST_SETTINGS = {
  "files.autoSave": "off",
  "files.hotExit": "off",
  "editor.autoClosingBrackets": "never",
  "editor.autoClosingQuotes": "never",
  "editor.quickSuggestions": { other: "off", comments: "off", strings: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "editor.parameterHints.enabled": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "workbench.editor.enablePreview": false,
  "workbench.reduceMotion": "on",
  "workbench.colorTheme": "Default Dark Modern",
  "window.dialogStyle": "custom",
  "security.workspace.trust.startupPrompt": "never",
  "git.enabled": false,
};

export async function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), content);
  }
}

/** A temporary folder outside the checkout, with an editor profile and a workspace: a copy of `fixture`, plus `files`. */
export async function createSandbox({ fixture, files = {}, settings = {} }) {
  const home = await realpath(await mkdtemp(path.join(tmpdir(), "ucd-e2e-")));
  const folder = path.join(home, fixture ? path.basename(fixture) : "workspace");
  const profile = path.join(home, "profile");
  await mkdir(folder);
  if (fixture) await cp(path.resolve(root, "test-fixtures", fixture), folder, { recursive: true });
  await writeFiles(folder, files);
  await prepareProfile(profile, { ...TEST_SETTINGS, ...settings });
  return {
    home,
    folder,
    profile,
    env: { UCD_PIPELINES_CACHE_DIR: path.join(home, "cache") },
    remove: () => rm(home, { recursive: true, force: true, maxRetries: 10 }),
  };
}
