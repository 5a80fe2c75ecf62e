import { counterparts } from "./changes.js";
import { distinct } from "./collections.js";
import { compareRoute, resultsOfVersion, routeOutputs } from "./results.js";
import type { Result, StoredOutput } from "./run.js";

/** The same file in the last earlier run that finished its route. `results` are its pipeline's, newest first. */
export async function previousOutput(output: StoredOutput, results: Result[]): Promise<StoredOutput | undefined> {
  if (output.removed) return undefined;
  const { version, routeId, outputId, outputIndex } = output.record;
  const earlier = resultsOfVersion(results, version).filter(
    ({ run }) => run.header.startedAt < output.run.header.startedAt,
  );
  const { baseline, outputs } = await compareRoute(output, earlier, version, routeId);
  const previous = outputs.get(outputId)?.find(({ record }) => record.outputIndex === outputIndex)?.previous;
  return baseline && previous && { ...baseline, record: previous };
}

/** The same result in each other version that the history holds, from its latest run that has it. */
export async function otherVersions({ record }: StoredOutput, results: Result[]): Promise<StoredOutput[]> {
  const found: StoredOutput[] = [];
  for (const version of distinct(results.flatMap(({ pipeline }) => pipeline.plan.versions))) {
    if (version === record.version) continue;
    const result = resultsOfVersion(results, version).find(
      ({ pipeline }) => pipeline.route(version, record.routeId)?.status === "completed",
    );
    if (!result) continue;
    const others = (await routeOutputs(result, version, record.routeId)).get(record.outputId) ?? [];
    for (const other of await counterparts(record, others)) if (other.content) found.push({ ...result, record: other });
  }
  return found;
}

/** The earlier version first; of one version, the earlier run. */
export function inOrder(a: StoredOutput, b: StoredOutput): [StoredOutput, StoredOutput] {
  const order =
    a.record.version.localeCompare(b.record.version, "en", { numeric: true }) ||
    a.run.header.startedAt - b.run.header.startedAt;
  return order <= 0 ? [a, b] : [b, a];
}
