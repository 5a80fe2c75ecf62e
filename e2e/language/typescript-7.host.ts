import assert from "node:assert/strict";
import path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { eventually } from "../harness/eventually.mjs";
import { expectUnderlined, problemsOf } from "./features.js";
import { create, discardEdits, replace, uriOf } from "./workspace.js";

const FILE = `import { byName, pipelineOutputSource } from "ucd-pipelines/core";
export const filter: number = byName("a.txt");
export const source = pipelineOutputSource({ pipelineId: "nope" });
`;

/** The language server of TypeScript 7, started as its own extension starts it. It loads no plugins. */
function typescript7(onReport) {
  const { extensionPath } = vscode.extensions.all.find(({ packageJSON }) => packageJSON.name === "ucd-pipelines");
  const args = [path.join(extensionPath, "node_modules/typescript/bin/tsc"), "--lsp", "--stdio"];
  const server = { command: process.execPath, args, options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } } };
  const provideDiagnostics = async (document, previous, token, next) => {
    const report = await next(document, previous, token);
    onReport(report?.items ?? []);
    return report;
  };
  const documentSelector = [{ scheme: "file", pattern: "**/seven.ucd-pipeline.ts" }];
  // The client would close a channel of its own on stopping, and then write the server's last words to it.
  const outputChannel = vscode.window.createOutputChannel("TypeScript 7", { log: true });
  return new LanguageClient("typescript-7", server, {
    documentSelector,
    outputChannel,
    middleware: { provideDiagnostics },
  });
}

describe("with TypeScript 7 as the editor's own", () => {
  let reported = [];
  const client = typescript7((items) => (reported = items.map(({ code }) => code)));
  const subscriptions = [];
  before(() => {
    subscriptions.push(vscode.commands.registerCommand("typescript.native-preview.restart", () => client.restart()));
    return client.start();
  });
  after(async () => {
    await discardEdits();
    if (client.isRunning()) await client.stop();
    vscode.Disposable.from(...subscriptions).dispose();
    for (const name of ["node_modules", "seven.ucd-pipeline.ts"])
      await vscode.workspace.fs.delete(uriOf(name), { recursive: true });
  });

  it("the missing types are written in one click, and each error is shown once", async () => {
    const document = await create("seven.ucd-pipeline.ts", FILE);
    const isMissingTypes = () => problemsOf(document).some(({ code }) => code === 2307);
    await eventually(() => assert.ok(isMissingTypes()));
    await eventually(async () => {
      await vscode.commands.executeCommand("notification.acceptPrimaryAction");
      assert.ok(!isMissingTypes());
    });
    const expectSorted = (expected) =>
      eventually(() =>
        assert.deepEqual(
          problemsOf(document)
            .map(({ code }) => `${code.value ?? code}`)
            .sort(),
          expected,
        ),
      );
    await replace(document, `"a.txt"`, "1");
    await eventually(() => assert.deepEqual(reported, [2322, 2345]));
    await expectSorted(["2322", "2345", "unknown-pipeline"]);

    await client.stop();
    await expectUnderlined(document, ["2322 filter", "2345 1", `unknown-pipeline "nope"`]);
  });
});
