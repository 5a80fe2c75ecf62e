import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { eventually } from "../harness/eventually.mjs";
import {
  addPipeline,
  command,
  edit,
  expectHeading,
  heading,
  inWorkspace,
  open,
  refTo,
  rendered,
  row,
} from "./host-support.js";

const preview = (version) => [
  "traced-outputs",
  version,
  "published-colors",
  "memory-preview",
  `preview/${version}/colors.json`,
];
const activeText = () => vscode.window.activeTextEditor.document.getText();

async function activeDiff() {
  const { original, modified } = vscode.window.tabGroups.activeTabGroup.activeTab.input;
  const values = async (uri) =>
    JSON.parse(String(Buffer.from(await vscode.workspace.fs.readFile(uri))))
      .entries.map(({ value }) => value)
      .join();
  return [await values(original), await values(modified)];
}

describe("output explorer", () => {
  it("lists a pipeline before any run", () =>
    eventually(async () => {
      assert.deepEqual((await rendered("outputs", "published-output-consumer")).slice(0, 4), [
        "(circle-large-outline) published-output-consumer not run",
        "  (tag) 1.0.0",
        "    (git-merge) hex-by-name",
        "      (symbol-variable) palette json · memory",
      ]);
    }));

  it("shows the publisher's outputs after a run of the consumer", async () => {
    assert.equal(await command("run", refTo("published-output-consumer")), "completed");
    const size = readFileSync(inWorkspace(".tmp/outputs/archive/1.0.0/colors.json")).length;
    assert.deepEqual(await rendered("outputs", "traced-outputs", "1.0.0"), [
      "(pass) 1.0.0 3 files",
      "  (pass) published-colors TIME",
      "    (symbol-variable) memory-preview json · memory",
      `      (file) preview/1.0.0/colors.json ${size} B`,
      "    (save) filesystem-archive json · disk",
      `      (file) archive/1.0.0/colors.json ${size} B`,
      "  (pass) color-names TIME",
      "    (save) summary-file text · disk",
      "      (file) summaries/1.0.0/color-names.txt 27 B",
    ]);
  });

  it("opens an in-memory output, read-only", async () => {
    const document = await open("outputs", "published-output-consumer", "1.0.0", "hex-by-name", "palette");
    assert.deepEqual(JSON.parse(document.getText()), { Red: "#FF0000", Green: "#00FF00", Blue: "#0000FF" });
    assert.equal(vscode.workspace.fs.isWritableFileSystem(document.uri.scheme), false);
  });

  it("reveals a declaration", async () => {
    await command("revealDeclaration", await row("outputs", "traced-outputs", "1.0.0", "color-names", "summary-file"));
    const { document, selection } = vscode.window.activeTextEditor;
    assert.match(document.lineAt(selection.start.line).text, /id: "summary-file"/);
  });

  it("compares two versions, the earlier on the left", async () => {
    await command("compareVersion", await row("outputs", ...preview("2.0.0")));
    await eventually(async () => assert.deepEqual(await activeDiff(), ["Blue,Green,Red", "Blue,Teal,Lime,Red"]));
  });

  it("compares by code point, and looks one up", async () => {
    await command("compareCodePoints", await row("outputs", ...preview("1.0.0")));
    await eventually(() => assert.match(activeText(), /\n {2}FF00 +Green → Lime +1/));
    await command("lookUp", "U+FF00");
    await eventually(() =>
      assert.match(activeText(), /Property +1\.0\.0 +2\.0\.0 +Route\n {2}colors +Green +Lime +published-colors\n/),
    );
  });

  it("marks a consumer stale on an edit, but not the publisher that ran with it", async () => {
    const { file } = (await row("outputs", "published-output-consumer")).node.subject.pipeline;
    const document = await edit(path.basename(file), "import", " import");
    await expectHeading("outputs", ["published-output-consumer"], /stale/);
    assert.doesNotMatch(await heading("outputs", "traced-outputs"), /stale/);
    await document.save();
  });

  it("marks results stale on an edit, saves it for a run of one version, and marks the change", async () => {
    const document = await edit("sources.ts", "Green", "Grass");
    await expectHeading("outputs", ["traced-outputs"], /stale/);
    assert.equal(await command("run", await row("outputs", "traced-outputs", "1.0.0")), "completed");
    assert.equal(document.isDirty, false);
    await expectHeading("outputs", ["traced-outputs", "1.0.0"], /3 files · 3 changed$/);
    await expectHeading("outputs", ["traced-outputs", "2.0.0"], /3 files · stale$/);
    await command("comparePrevious", await row("outputs", ...preview("1.0.0")));
    await eventually(async () => assert.deepEqual(await activeDiff(), ["Blue,Green,Red", "Blue,Grass,Red"]));
  });

  it("filters to what changed", async () => {
    await command("showChanged");
    const versions = (await rendered("outputs", "traced-outputs")).filter((line) => /^ {2}\(/.test(line));
    await assert.rejects(row("outputs", "published-output-consumer"));
    await command("clearFilter");
    assert.deepEqual(versions, ["  (pass) 1.0.0 3 files · 3 changed"]);
  });

  it("pages 44,131 outputs, and opens the last", async () => {
    const resolver = "() => Array.from({ length: 44_131 }, (_, index) => ({ property: `p${index + 1}` }))";
    assert.equal(await command("run", await addPipeline("many", { resolver })), "completed");
    const document = await open(
      "outputs",
      "many",
      "1.0.0",
      "rows",
      "out",
      "40,001–44,131",
      "44,101–44,131",
      "1.0.0/p44131.json",
    );
    assert.deepEqual(JSON.parse(document.getText()), { property: "p44131" });
  });
});
