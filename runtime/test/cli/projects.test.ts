import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { consuming, isWindows, pipelineFile, READS_DATA, toDisk, workspace } from "../support/cli.js";
import { filesIn, writeFiles } from "../support/folders.js";

const consumer = pipelineFile("consumer", { result: "ctx.file.name", options: consuming("shared") });
const project = (name, files) =>
  Object.fromEntries(
    Object.entries({ "package.json": "{}", ...files }).map(([path, text]) => [`${name}/${path}`, text]),
  );
const publisherIn = (name) => project(name, { "p.ucd-pipeline.ts": pipelineFile("shared", { route: toDisk(name) }) });

test("pipeline files have four extensions, and are not looked for in four folders", async () => {
  const found = ["a.ucd-pipeline.ts", "b.ucd-pipeline.mts", "builder/c.ucd-pipeline.js", ".hidden/d.ucd-pipeline.mjs"];
  const ignored = [
    "e.ts",
    "f.ucd-pipeline.tsx",
    ...["node_modules", "dist", "x/build", ".git"].map((folder) => `${folder}/g.ucd-pipeline.ts`),
  ];
  const { data } = workspace(
    Object.fromEntries([...found, ...ignored].map((path) => [path, pipelineFile(path)])),
    "build/workspace",
  );
  expect((await data()).sort()).toEqual(found.sort());
});

test("sinks, sources and the working directory start from the project, which is no higher than --cwd", async () => {
  const text = pipelineFile("a", { result: "process.cwd()", route: toDisk("{file.name}"), options: READS_DATA });
  const { data, read, root } = workspace(
    project("one", { "src/a.ucd-pipeline.ts": text, "data/outer": "", "src/data/inner": "" }),
  );
  await data("a");
  await data("a", "--cwd", "one/src");
  expect([read("one/out/outer"), read("one/src/out/inner")]).toEqual([join(root, "one"), join(root, "one/src")]);
});

test("a reference looks in its own project, then in the rest, where two candidates are an error", async () => {
  const { data, cli, write } = workspace({
    ...publisherIn("one"),
    ...project("two", { "c.ucd-pipeline.ts": consumer }),
  });
  expect(await data("consumer")).toEqual(["shared", "one"]);
  write(publisherIn("three"));
  for (const id of ["consumer", "shared"]) {
    expect(await cli("run", id)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/ambiguous.*one.p.ucd.*three.p.ucd/),
    });
  }
  write(publisherIn("two"));
  expect(await data("consumer")).toEqual(["shared", "two"]);
  expect(await data()).toHaveLength(4);
});

test("one id twice in a project is an error that names both files", async () => {
  const { cli } = workspace({ "a.ucd-pipeline.ts": pipelineFile("twin"), "b.ucd-pipeline.ts": pipelineFile("twin") });
  expect(await cli("run")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/a.ucd-pipeline.ts.*b.ucd-pipeline.ts/),
  });
});

test.each(["with space", "données 漢字 😀", "[a] (b) {c,d} !", "100% #1 'q' $x"])(
  "a folder named %j works, errors included",
  async (name) => {
    const file = `${name}/é.ucd-pipeline.ts`;
    const { data, json, read, root, write, env, base } = workspace(
      { [file]: pipelineFile("a", { route: toDisk("é ü.txt") }) },
      name,
    );
    env.UCD_PIPELINES_CACHE_DIR = join(base, `cache ${name}`);
    await data();
    expect(read("out/é ü.txt")).toBe("a");
    write({
      [file]: pipelineFile("a", { head: `const fail = () => { throw new Error("boom"); };`, result: "fail()" }),
    });
    expect((await json("run")).pipelines[0].errors).toMatchObject([{ location: { path: join(root, file), line: 1 } }]);
  },
);

test.skipIf(isWindows)(
  "links to the workspace, to a file twice, to a parent and to nothing give each pipeline once",
  async () => {
    const { base, root, data } = workspace({ "a.ucd-pipeline.ts": pipelineFile("a", { route: toDisk("a") }) });
    writeFiles(base, { "elsewhere/b.ucd-pipeline.ts": pipelineFile("b") });
    mkdirSync(join(root, "sub"));
    const links = {
      "../link": root,
      "again.ucd-pipeline.ts": "a.ucd-pipeline.ts",
      "sub/up": "..",
      ".#a.ucd-pipeline.ts": "absent",
      more: "../elsewhere",
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
    expect((await data("--cwd", join(base, "link"))).sort()).toEqual(["a", "b"]);
    expect(filesIn(join(root, "out"))).toEqual(["a"]);
  },
);

test.each([
  ["throws", `throw new Error("boom");`, "boom"],
  ["has a syntax error", "const = ;", "Expected identifier"],
])("a publisher whose file %s fails its consumer with that error, whoever else has its id", async (_, head, cause) => {
  const { cli, root, write } = workspace(
    project("two", { "c.ucd-pipeline.ts": consumer, "p.ucd-pipeline.ts": pipelineFile("shared", { head }) }),
  );
  const stderr = expect.stringMatching(`consumes from "shared", which may be in two.p.ucd-pipeline.ts.*${cause}`);
  expect(await cli("run", "consumer")).toMatchObject({ code: 1, stderr });
  write(publisherIn("one"));
  expect(await cli("run", "consumer")).toMatchObject({ code: 1, stderr });
  expect(filesIn(root).filter((path) => path.includes("out/"))).toEqual([]);
});

test("a named pipeline that did not load is not replaced by another project's", async () => {
  const { cli } = workspace({
    ...publisherIn("one"),
    "p.ucd-pipeline.ts": pipelineFile("shared", { head: "throw 1;" }),
  });
  expect(await cli("run", "shared")).toMatchObject({ code: 1, stdout: "" });
});

test.each([[[]], [["hidden"]], [["packages/build/h.ucd-pipeline.ts"]]])(
  "naming a pipeline in an ignored folder says why it is not run: %j",
  async (names) => {
    const others = names.length > 0 ? { "a.ucd-pipeline.ts": pipelineFile("a") } : {};
    const { cli } = workspace({ ...others, "packages/build/h.ucd-pipeline.ts": pipelineFile("hidden") });
    expect(await cli("run", ...names)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/h.ucd-pipeline.ts.*folder named "build" are ignored/),
    });
  },
);

test.skipIf(isWindows)(
  "on a drive where the system cannot give real paths, it runs, and reports the user's own error",
  async () => {
    const ramDrive = `const fs = require("node:fs");
    const fail = () => { throw Object.assign(new Error("EISDIR: illegal operation on a directory, realpath"), { code: "EISDIR" }); };
    fs.realpathSync.native = fs.realpath.native = fs.promises.realpath = fail;
    require("node:module").syncBuiltinESMExports();`;
    const parts = { route: toDisk("{file.name}"), options: READS_DATA };
    const { base, root, env, json, read, write } = workspace({
      "a.ucd-pipeline.ts": pipelineFile("a", parts),
      "elsewhere/x.txt": "",
      "data/y.txt": "",
      "ram-drive.cjs": ramDrive,
    });
    symlinkSync("../elsewhere", join(root, "data/linked"));
    symlinkSync(root, join(base, "link"));
    env.NODE_OPTIONS = `--require ${JSON.stringify(join(root, "ram-drive.cjs"))}`;
    expect([(await json("run", "--cwd", join(base, "link"))).status, read("out/x.txt")]).toEqual(["completed", "a"]);
    write({ "a.ucd-pipeline.ts": pipelineFile("a", { head: `throw new Error("boom");` }) });
    expect((await json("run", "--cwd", join(base, "link"))).errors[0]).toMatchObject({
      message: "boom",
      location: { path: join(root, "a.ucd-pipeline.ts"), line: 1 },
    });
  },
);
