import type { RunEvent } from "../protocol/events.js";
import type { OutputManifestEntry, PipelineResult } from "../protocol/results.js";

/** Builds each pipeline's result from a run's events. */
export class ResultCollector {
  readonly results: PipelineResult[] = [];
  readonly #data: unknown[][] = [];
  readonly #manifests: OutputManifestEntry[][] = [];

  readonly onResult = (pipeline: number, result: unknown): void => {
    (this.#data[pipeline] ??= []).push(result);
  };

  readonly onEvent = (event: RunEvent): void => {
    if (event.type === "outputs") {
      const manifest = (this.#manifests[event.pipeline] ??= []);
      for (const {
        pipelineId,
        routeId,
        outputId,
        outputIndex,
        version,
        property,
        sink,
        format,
        locator,
        status,
      } of event.outputs) {
        manifest.push({ pipelineId, routeId, outputId, outputIndex, version, property, sink, format, locator, status });
      }
    } else if (event.type === "pipeline-finished") {
      const { id, status, errors, warnings, summary } = event.outcome;
      const [data = [], outputManifest = []] = [this.#data[event.pipeline], this.#manifests[event.pipeline]];
      this.results.push({ id, status, data, outputManifest, errors, warnings, summary });
    }
  };
}
