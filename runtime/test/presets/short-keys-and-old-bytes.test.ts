import { createDirectorySource } from "@ucdjs/pipeline-core/sources";
import { normalizeCodePoints } from "@ucdjs/pipeline-core/transforms";
import { createFullPipeline } from "@ucdjs/pipeline-presets";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../support/folders.js";
import { rowsOf, runPipeline, sourceOf } from "../support/stages.js";

test.each([
  ["CJKRadicals.txt", ["1", "90'", "100"], ["1", "90'", "100"]],
  ["Data.txt", ["41", "ff", "100"], ["0041", "00FF", "0100"]],
  ["Data.txt", ["ea", "gc", "ccc", "00ea"], ["ea", "gc", "ccc", "00EA"]],
])("the short keys of %s, %j, are padded only if they are code points", async (name, keys, expected) => {
  const source = sourceOf({ [name]: keys.map((key) => `${key}; x`).join("\n") });
  const rows = await rowsOf(source, { transforms: [normalizeCodePoints] });
  expect(rows.map(({ codePoint }) => codePoint)).toEqual(expected);
});

test("lines in Latin-1 are read in a file of Unicode 3, beside those in UTF-8, and refused in a later one", async () => {
  const line = "U+4E00\tkDefinition\tcafé\r\n";
  const bytes = Buffer.concat([Buffer.from(line.repeat(4000)), Buffer.from(line + line.trim(), "latin1")]);
  const inputs = [createDirectorySource({ path: writeFiles(temporaryFolder(), { "Unihan.txt": bytes }) })];
  const old = await runPipeline(createFullPipeline({ versions: ["3.0.0"], inputs }));
  expect(old.data[0].entries.map(({ value }) => value)).toEqual(Array(4002).fill("café"));
  const recent = await runPipeline(createFullPipeline({ versions: ["15.0.0"], inputs }));
  expect(recent.errors[0].message).toMatch(/:4001: .*not UTF-8/);
});
