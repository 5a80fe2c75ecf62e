import { execFile } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import which from "which";
import { isWindows } from "../../runtime/test/support/cli.js";
import { temporaryFolder, writeFiles } from "../../runtime/test/support/folders.js";
import { skipOutsideCi } from "../../runtime/test/support/real-data.js";
import { consumer, expand, publisher } from "./support/fixture.js";
import { CLI } from "./support/lsp-client.mjs";

/** Goes to the marked id, takes the first quick fix, and hovers over the result. */
const SESSION = `
local seen = {}
pcall(function()
  vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
  local problem = vim.diagnostic.get(0)[1]
  seen.code = problem.code
  vim.api.nvim_win_set_cursor(0, { problem.lnum + 1, problem.col + 1 })
  vim.ui.select = function(items, _, choose) choose(items[1]) end
  vim.lsp.buf.code_action()
  seen.fixed = vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end)
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/hover", vim.lsp.util.make_position_params(), 60000))
  seen.hover = answer.result.contents.value
end)
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
vim.cmd("qall!")
`;

test.skipIf(isWindows)("the manual's set-up works in Neovim", async (context) => {
  if (!which.sync("nvim", { nothrow: true })) skipOutsideCi(context, "Neovim is not installed");
  const manual = readFileSync(new URL("../../docs/other-editors.md", import.meta.url), "utf8");
  const home = writeFiles(temporaryFolder(), {
    "init.lua": /```lua\n([^]*?)```/.exec(manual)![1],
    "session.lua": SESSION,
    "ucd-pipelines": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  chmodSync(join(home, "ucd-pipelines"), 0o755);
  const root = writeFiles(
    temporaryFolder(),
    expand({ a: publisher(`{ id: "archive", path: "{version}.json" }`), b: consumer(`"pub"`, `"archiv"`) }),
  );
  const env = { HOME: home, PATH: home + delimiter + process.env.PATH };
  const args = ["--headless", "-u", join(home, "init.lua"), "b.ucd-pipeline.ts", "-S", join(home, "session.lua")];
  await promisify(execFile)("nvim", args, { cwd: root, env, timeout: 110_000 });
  expect(JSON.parse(readFileSync(join(root, "seen.json"), "utf8"))).toEqual({
    code: "unknown-output",
    fixed: true,
    hover: expect.stringContaining("1.0.0.json"),
  });
});
