import type { OutputRecord } from "../../../runtime/src/protocol/events.js";
import type { LastRun, LastRunOutput } from "../../../server/src/lsp/extensions.js";
import { getOrAdd } from "./collections.js";
import type { History } from "./history.js";
import { pipelineKey } from "./pipeline-ref.js";
import type { Status } from "./pipeline-run.js";
import { readContent } from "./run-files.js";
import type { Result } from "./run.js";

const MAX_SAMPLES = 4;
const PREVIEW = { bytes: 600, lines: 8 };

const LENS_STATUS: Record<Status, LastRun["status"]> = {
  queued: "running",
  running: "running",
  completed: "completed",
  failed: "failed",
  skipped: "failed",
  cancelled: "cancelled",
  interrupted: "cancelled",
};

export function latestResults(history: History): Result[] {
  const latest = new Map<string, Result>();
  for (const result of history.runs.flatMap((run) => run.results))
    getOrAdd(latest, pipelineKey(result.pipeline.ref), () => result);
  return [...latest.values()];
}

async function firstLines(folder: string, { content }: OutputRecord): Promise<string> {
  if (!content) return "";
  const bytes = await readContent(folder, {
    offset: content.offset,
    size: Math.min(content.size, PREVIEW.bytes),
  }).catch(() => undefined);
  // As a stream, so that a character cut in two is left out.
  return new TextDecoder().decode(bytes, { stream: true }).split("\n").slice(0, PREVIEW.lines).join("\n");
}

export async function describeLastRun({ run, pipeline }: Result): Promise<LastRun> {
  const status = LENS_STATUS[pipeline.status];
  const outputs = new Map<string, LastRunOutput>();
  const index = await run.outputs();
  const { versions } = pipeline.plan;
  for (const records of status === "running"
    ? []
    : versions.flatMap((version) => index.ofVersion(pipeline.index, version))) {
    const { routeId, outputId } = records[0]!;
    const output = getOrAdd(outputs, JSON.stringify([routeId, outputId]), () => ({
      routeId,
      outputId,
      count: 0,
      samples: [],
    }));
    output.count += records.length;
    const wanted = Math.min(Math.ceil(MAX_SAMPLES / versions.length), MAX_SAMPLES - output.samples.length);
    for (const record of records.slice(0, wanted)) {
      const { version, locator, content } = record;
      output.samples.push({
        version,
        locator,
        size: content?.size ?? 0,
        firstLines: await firstLines(run.folder, record),
      });
    }
  }
  const durationMs = pipeline.outcome?.summary.durationMs ?? 0;
  return { pipeline: pipeline.ref, status, durationMs, outputs: [...outputs.values()], stale: pipeline.stale };
}
