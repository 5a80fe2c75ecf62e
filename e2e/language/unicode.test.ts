import { readFile } from "node:fs/promises";
import path from "node:path";
import { expect, it } from "vitest";
import { requireData, UCD_DIR } from "../../runtime/test/support/real-data.js";
import { useEditor } from "../harness/use-editor.mjs";

const editor = useEditor({ fixture: "unicode" });

it("counts the scripts of Unicode 15.0.0 from the CodeLens, as Scripts.txt itself does", async (context) => {
  requireData(context, UCD_DIR);
  const sections = (await readFile(path.join(UCD_DIR, "Scripts.txt"), "utf8")).matchAll(
    /; (\w+) #.*\s+# Total code points: (\d+)/g,
  );
  const totals = Object.fromEntries([...sections].map(([, script, total]) => [script, Number(total)]));
  expect(totals.Latin).toBe(1481);

  await editor.openFile("unicode-totals.ucd-pipeline.ts");
  await editor.select("export const unicodeTotals");
  await editor.clickLens("Run pipeline");
  const written = () => readFile(path.join(editor.folder, ".tmp/unicode/15.0.0/totals/scripts.json"), "utf8");
  await expect.poll(async () => JSON.parse(await written()).codePoints).toEqual(totals);
  await expect.poll(() => editor.lenses()).toContainEqual(expect.stringMatching(/^Last run: 3 outputs/));
  await expect.poll(() => editor.problems()).toEqual([]);
});
