// Runs inside the extension host. Results go to a file, the one channel that both runners have.
import { renameSync, writeFileSync } from "node:fs";
import Mocha from "mocha";

/** `tests` maps a file name to a function that loads it. */
export async function runSuite(tests, { resultsFile, grep }) {
  const results = [];
  try {
    const mocha = new Mocha({ ui: "bdd", timeout: 120_000, reporter: class {}, fgrep: grep });
    for (const [file, load] of Object.entries(tests)) {
      mocha.suite.emit("pre-require", globalThis, file, mocha);
      await load();
    }
    await new Promise((resolve) => {
      mocha
        .run(resolve)
        .on("pass", (test) => results.push({ title: test.fullTitle(), state: "passed", ms: test.duration }))
        .on("pending", (test) => results.push({ title: test.fullTitle(), state: "skipped" }))
        .on("fail", (test, error) => results.push({ title: test.fullTitle(), state: "failed", error: error.stack }));
    });
  } catch (error) {
    results.push({ title: "loading the suite", state: "failed", error: error.stack });
  }
  writeFileSync(`${resultsFile}.partial`, JSON.stringify(results));
  renameSync(`${resultsFile}.partial`, resultsFile);
}
