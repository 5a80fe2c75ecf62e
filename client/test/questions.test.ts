import { expect, test } from "vitest";
import { answer } from "../src/model/questions/answer.js";
import { newHistory, recordRun } from "./support.js";

const json = (entries, defaults) => JSON.stringify({ property: "P", entries, defaults });

test("look-up applies ranges, then the last default that covers the code point", async () => {
  const defaults = [
    { range: "0000..10FFFF", value: "L" },
    { range: "0040..004F", value: "R" },
  ];
  const run = await recordRun(
    newHistory(),
    {
      1: { "1/p.json": json([], defaults) },
      2: {
        "2/p.json": json(
          [
            { range: "0041..005A", value: "AL" },
            { codePoint: "0042", value: ["C", "0062"] },
          ],
          defaults,
        ),
      },
    },
    { record: { property: "P" } },
  );
  const scope = { title: "p", versions: ["1", "2"].map((version) => ({ version, folder: run.folder, pipeline: 0 })) };
  expect(await answer({ type: "look-up", codePoint: 0x42, scopes: [scope] })).toBe(
    [
      "U+0042 B",
      "",
      "p",
      "",
      "  Property   1             2              Route",
      "  P          R (default)   AL | C; 0062   r",
      "",
    ].join("\n"),
  );
});
