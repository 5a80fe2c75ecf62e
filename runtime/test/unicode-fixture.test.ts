import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { requireData, UCD_DIR } from "./support/real-data.js";
import { temporaryFolder, useEmptyCache } from "./support/unicode-server.js";

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Each section's last data line names its value, and the total follows. */
function statedTotals(path) {
  const sections = readFileSync(join(UCD_DIR, path), "utf8").matchAll(/; (\w+) #.*\s+# Total code points: (\d+)/g);
  return Object.fromEntries(Array.from(sections, ([, value, total]) => [value, Number(total)]));
}

test("the Unicode example's totals equal the # Total lines of the real files", async (context) => {
  requireData(context, UCD_DIR);
  useEmptyCache();
  const folder = temporaryFolder();
  cpSync(fromRoot("test-fixtures/unicode"), folder, { recursive: true, filter: (path) => !path.endsWith(".tmp") });
  await promisify(execFile)(process.execPath, [fromRoot("dist/runtime/cli.js"), "run", "unicode-totals", "--cwd", folder]);

  const totals = (name) => JSON.parse(readFileSync(join(folder, `.tmp/unicode/15.0.0/totals/${name}.json`), "utf8")).codePoints;
  expect(Object.keys(totals("scripts"))).toHaveLength(163);
  expect(totals("scripts")).toEqual(statedTotals("Scripts.txt"));
  expect(totals("general-categories")).toEqual(statedTotals("extracted/DerivedGeneralCategory.txt"));
  expect(totals("blocks")).toMatchObject({ "Basic Latin": 128 });
});
