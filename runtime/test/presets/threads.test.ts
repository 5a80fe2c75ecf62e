import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../support/cli.js";
import { filesIn } from "../support/folders.js";
import { runPipeline } from "../support/stages.js";
import { BAD_VERSION, threadedPipeline, VERSIONS } from "./threaded-pipeline.js";

/** Holds back all but the first version until a job thread answers, and prints each result that comes from one. */
const PIPELINE_FILE = `
import { threadedPipeline } from "./threaded-pipeline";
const ready = new Promise((resolve) => process.on("worker", (worker) => worker.on("message", (message) => {
  if (message?.t === "s") setImmediate(resolve);
  if (message?.r?.results) console.error("a thread gave", message.r.results[0].property);
})));
const keepAlive = setInterval(() => {}, 1000);
void ready.then(() => clearInterval(keepAlive));
export default threadedPipeline("threads", async (version) => version === "${VERSIONS[0]}" || ready);
`;

test.skipIf(availableParallelism() < 2)(
  "stages on other threads give the bytes and errors that they give on one",
  async () => {
    const { root, json } = workspace({
      "threaded-pipeline.ts": readFileSync(new URL("threaded-pipeline.ts", import.meta.url), "utf8"),
      "threaded.ucd-pipeline.ts": PIPELINE_FILE,
    });
    const {
      pipelines: [threaded],
      stderr,
    } = await json("run");
    const alone = await runPipeline(threadedPipeline(join(root, "alone")));
    for (const property of ["Renamed", "v", "Marked"]) expect(stderr).toContain(`a thread gave ${property}`);

    const contents = (folder) =>
      filesIn(join(root, folder)).map((path) => [path, readFileSync(join(root, folder, path), "utf8")]);
    expect(contents("alone")).toHaveLength((VERSIONS.length - 1) * 5);
    expect(contents("threads")).toEqual(contents("alone"));

    const problems = ({ errors }) =>
      errors.map(({ message, routeId, version, file, line }) => ({ message, routeId, version, file, line }));
    expect(problems(alone)).toMatchObject(Array(3).fill({ version: BAD_VERSION, file: "a.txt", line: 103 }));
    expect(problems(threaded)).toEqual(problems(alone));
  },
);
