import { mkdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { knownPipelines } from "../src/model/results.js";
import { StaleMarks } from "../src/model/stale-marks.js";
import { newHistory, startRun, temporaryFolder } from "./support.js";

const IDS = ["publisher", "consumer", "other"];

/** One run of three pipelines. The publisher reads the folder `data` through a link. */
async function setUp({ started = true } = {}) {
  const root = temporaryFolder();
  const at = (file) => path.join(root, file);
  mkdirSync(at("data"));
  symlinkSync(at("data"), at("link"), "junction");
  for (const file of [...IDS, "data/in.txt"]) writeFileSync(at(file), "");
  const history = newHistory();
  const recorder = await startRun(history);
  const common = { project: root, versions: ["1"], routes: [], sinkFolders: [] };
  const pipelines = IDS.map((id) => ({
    ...common,
    id,
    file: at(id),
    inputs: [at(id)],
    publishers: id === "consumer" ? [0] : [],
  }));
  recorder.record({ type: "watch", paths: IDS.map(at) });
  recorder.record({ type: "planned", pipelines });
  if (started) for (const pipeline of IDS.keys()) recorder.record({ type: "pipeline-started", pipeline });
  recorder.record({ type: "watch", pipeline: 0, paths: [at("link")] });
  await recorder.end(started ? "completed" : "cancelled");
  const { run } = recorder;
  // File times are coarser than the clock.
  const write = (file) =>
    vi.waitUntil(() => {
      writeFileSync(at(file), "x");
      return statSync(at(file)).ctimeMs > run.header.startedAt + 1;
    });
  const staleIds = () => run.pipelines.filter(({ stale }) => stale).map(({ plan }) => plan.id);
  return { history, marks: new StaleMarks(history), at, write, staleIds };
}

test.each([
  ["consumer", ["consumer"]],
  ["publisher", ["publisher", "consumer"]],
  ["data/in.txt", ["publisher", "consumer"]],
  ["unrelated", []],
])("a change to %s marks %j", async (file, expected) => {
  const { marks, at, write, staleIds } = await setUp();
  await marks.update(new Set(), [at(file)]);
  expect(staleIds()).toEqual(expected);
  await marks.update(new Set(), []);
  expect(staleIds()).toEqual([]);
  await write(file);
  await marks.update(new Set([at(file)]), []);
  expect(staleIds()).toEqual(expected);
});

test("a deleted pipeline leaves the list, though its last run never started", async () => {
  const { history, marks, at, write } = await setUp({ started: false });
  await write("unrelated");
  rmSync(at("other"));
  await marks.update(new Set(), []);
  expect(knownPipelines([], history).map(({ ref }) => ref.id)).toEqual(["publisher", "consumer"]);
});
