import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { typeErrors } from "../support/type-check.js";

test("the compiler infers what cases/ expects, and refuses what it marks", () => {
  const folder = new URL("cases/", import.meta.url);
  const cases = Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]),
  );
  const control = `import { typeOf } from "./support.js"; typeOf(JSON.parse("")).is<string>();`;
  expect(
    typeErrors({ ...cases, "control.ts": control })
      .trim()
      .split("\n"),
  ).toEqual([expect.stringMatching(/^control.ts.*TS2554/)]);
});
