import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ClientCommand } from "../../server/src/lsp/extensions.js";

const file = (name) => new URL(`../../${name}`, import.meta.url);
const { icon, capabilities, contributes } = JSON.parse(readFileSync(file("package.json"), "utf8"));

test("menus, welcome text and the walkthrough use only declared commands", () => {
  const { commands, ...rest } = contributes;
  const used = [...JSON.stringify(rest).matchAll(/command(?:":"|:)(ucdPipelines\.\w+)/gi)].map(([, id]) => id);
  expect(used.length).toBeGreaterThan(20);
  // Those behind lenses need no entry in the manifest.
  expect([...commands.map(({ command }) => command), ...Object.values(ClientCommand)]).toEqual(
    expect.arrayContaining(used),
  );
});

test("the files that the manifest names exist", () => {
  const names = [icon, ...JSON.stringify(contributes).match(/media\/[\w/.-]+/g)];
  expect(names.filter((name) => !existsSync(file(name)))).toEqual([]);
});

test("an untrusted workspace cannot choose the Node binary", () => {
  expect(capabilities.untrustedWorkspaces.restrictedConfigurations).toContain("ucdPipelines.nodePath");
});
