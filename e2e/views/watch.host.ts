import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { eventually } from "../harness/eventually.mjs";
import { addPipeline, command, edit, expectHeading, inWorkspace, refTo, write } from "./host-support.js";

describe("watching", () => {
  const save = async (name, from, to) => (await edit(name, from, to)).save();
  const expectOutput = (text) =>
    eventually(() => assert.equal(readFileSync(inWorkspace("followed/out"), "utf8"), text));

  it("follows a missing import, a renamed id, the fix for an endless loop and a moved file", async () => {
    const file = "followed.ucd-pipeline.ts";
    const ref = await addPipeline("followed", {
      top: 'import { work } from "./later/work";',
      resolver: "() => [work()]",
      output: 'format: "text", sink: filesystemSink({ baseDir: "followed" }), path: "out"',
    });
    await command("watch", { ...ref, exportName: "pipeline" });
    await expectHeading("runs", ["followed"], /failed/);
    await write("later/work.ts", 'export const work = () => "one";');
    await expectOutput("one");

    await save(file, 'id: "followed"', 'id: "renamed"');
    await expectHeading("outputs", ["renamed"], /^\(pass\).*watching/);

    await save(
      "later/work.ts",
      '"one"',
      '{ writeFileSync("followed/out", "looping"); for (;;); }; import { writeFileSync } from "node:fs"',
    );
    await expectOutput("looping");
    await save("later/work.ts", "for (;;);", 'return "two";');
    await expectOutput("two");

    const move = new vscode.WorkspaceEdit();
    move.renameFile(vscode.Uri.file(ref.file), vscode.Uri.file(refTo("renamed").file));
    await vscode.workspace.applyEdit(move);
    await save("later/work.ts", '"two"', '"three"');
    await expectOutput("three");
    await expectHeading("outputs", ["renamed"], /^\(pass\).*watching/);
    await command("stopWatching", refTo("renamed"));
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
  });
});
