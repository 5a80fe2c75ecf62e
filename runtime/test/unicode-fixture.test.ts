import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { workspace } from "./support/cli.js";
import { requireData, UCD_DIR } from "./support/real-data.js";

const FIXTURE = fileURLToPath(new URL("../../test-fixtures/unicode", import.meta.url));

/** Each section's last data line names its value, and the total follows. */
function statedTotals(path) {
  const sections = readFileSync(join(UCD_DIR, path), "utf8").matchAll(/; (\w+) #.*\s+# Total code points: (\d+)/g);
  return Object.fromEntries(Array.from(sections, ([, value, total]) => [value, Number(total)]));
}

test("the Unicode example's totals equal the # Total lines of the real files", async (context) => {
  requireData(context, UCD_DIR);
  const { root, cli, read } = workspace({});
  cpSync(FIXTURE, root, { recursive: true, filter: (path) => !path.endsWith(".tmp") });
  expect(await cli("run", "unicode-totals")).toMatchObject({ code: 0 });

  const totals = (name) => JSON.parse(read(`.tmp/unicode/15.0.0/totals/${name}.json`)).codePoints;
  expect(Object.keys(totals("scripts"))).toHaveLength(163);
  expect(totals("scripts")).toEqual(statedTotals("Scripts.txt"));
  expect(totals("general-categories")).toEqual(statedTotals("extracted/DerivedGeneralCategory.txt"));
  expect(totals("blocks")).toMatchObject({ "Basic Latin": 128 });
});
