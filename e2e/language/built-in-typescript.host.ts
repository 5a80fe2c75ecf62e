import assert from "node:assert/strict";
import { eventually } from "../harness/eventually.mjs";
import {
  applyQuickFix,
  completions,
  expectUnderlined,
  hover,
  quickFixes,
  underlined,
  waitForBuiltInTypeScript,
} from "./features.js";
import { create, discardEdits, rangeOf, replace, write } from "./workspace.js";

const USES_API = `import { readFileSync } from "node:fs";
import { byName } from "@ucdjs/pipeline-core";
import { standardParser } from "@ucdjs/pipeline-presets";

export const parts = [byName("a.txt"), standardParser, readFileSync, process.env.HOME];
`;

const tsconfig = (compilerOptions) =>
  JSON.stringify({ compilerOptions: { strict: true, target: "es2022", noEmit: true, ...compilerOptions } });

const PROJECTS = {
  "no-tsconfig": {},
  bundler: { "tsconfig.json": tsconfig({ module: "preserve", types: [] }) },
  nodenext: {
    "tsconfig.json": tsconfig({ module: "nodenext" }),
    "package.json": `{ "type": "module", "dependencies": {} }`,
  },
};

const importSources = async (document, text, name) =>
  (await completions(document, rangeOf(document, text).end))
    .filter(({ label }) => label === name)
    .map(({ description }) => description);

for (const [project, files] of Object.entries(PROJECTS)) {
  describe(`VS Code's own TypeScript, with nothing installed (${project})`, () => {
    before(() => write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${project}/${name}`, text]))));
    afterEach(discardEdits);

    it("knows the API and Node in a helper file, and reports its errors once", async () => {
      const document = await create(`${project}/helper.ts`, `${USES_API}export const wrong: number = "text";\n`);
      await waitForBuiltInTypeScript(document);
      await expectUnderlined(document, ["2322 wrong"]);
      assert.match(await hover(document, `byName("a`), /byName\(name: string\): PipelineFilter/);
    });

    it("shows a type error and a syntax error in a pipeline file once", async () => {
      const document = await create(
        `${project}/errors.ucd-pipeline.ts`,
        `${USES_API}export const wrong: number = "text";\n`,
      );
      await waitForBuiltInTypeScript(document);
      await expectUnderlined(document, ["2322 wrong"]);
      await replace(document, `"text";`, "(1;");
      await waitForBuiltInTypeScript(document);
      await expectUnderlined(document, ["1005 ;"]);
    });

    it("completes names that are not imported yet, from the public modules only", async () => {
      const document = await create(
        `${project}/blank.ucd-pipeline.ts`,
        "export const names = [byGlo, expandRang, batchesO];\n",
      );
      await eventually(async () =>
        assert.deepEqual(await importSources(document, "byGlo", "byGlob"), ["ucd-pipelines/core"]),
      );
      assert.deepEqual(await importSources(document, "expandRang", "expandRanges"), ["ucd-pipelines/transforms"]);
      const offered = await completions(document, rangeOf(document, "batchesO").end);
      assert.deepEqual(
        offered.filter(({ description }) => /dist\/types|bundled|tsserver-plugin/.test(description ?? "")),
        [],
      );
    });

    it("offers its quick fixes on the language server's errors", async () => {
      const document = await create(
        `${project}/fixes.ucd-pipeline.ts`,
        `${USES_API}export const more = [sortByCodePoint, byNane];\n`,
      );
      await applyQuickFix(document, "byNane", /^Change spelling to 'byName'/);
      const title = `Add import from "@ucdjs/pipeline-core/transforms"`;
      await eventually(async () => {
        const titles = (await quickFixes(document, "sortByCodePoint")).map((fix) => fix.title);
        assert.deepEqual(
          titles.filter((text) => text.includes("import from")),
          [title],
        );
      });
      await applyQuickFix(document, "sortByCodePoint", new RegExp(title));
      assert.match(document.getText(), /import { sortByCodePoint } from "@ucdjs\/pipeline-core\/transforms"/);
      await expectUnderlined(document, []);
    });
  });
}

describe("VS Code's own TypeScript", () => {
  afterEach(discardEdits);

  it("prefers an installed copy of the API, and supplies the modules that are not installed", async () => {
    await write({
      "installed/tsconfig.json": tsconfig({ module: "preserve" }),
      "installed/node_modules/@ucdjs/pipeline-core/package.json": `{ "name": "@ucdjs/pipeline-core", "types": "index.d.ts" }`,
      "installed/node_modules/@ucdjs/pipeline-core/index.d.ts":
        "export declare function byName(installed: string): 42;",
    });
    const document = await create("installed/a.ucd-pipeline.ts", USES_API);
    await eventually(async () => assert.match(await hover(document, `byName("a`), /byName\(installed: string\): 42/));
    await eventually(async () => assert.match(await hover(document, "standardParser,"), /standardParser: \w*Parser/));
  });

  it("leaves a project that does not use the API as it was", async () => {
    await write({ "unrelated/tsconfig.json": tsconfig({ module: "preserve" }) });
    const document = await create("unrelated/page.ts", "export const names = [process, byGlo];\n");
    await waitForBuiltInTypeScript(document);
    assert.deepEqual(
      underlined(document).map((problem) => problem.split(" ")[1]),
      ["process", "byGlo"],
    );
    assert.deepEqual(await importSources(document, "byGlo", "byGlob"), []);
  });
});
