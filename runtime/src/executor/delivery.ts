import { resolve } from "node:path";
import type { FileContext } from "../pipeline/data.js";
import type { RouteOutputPathContext } from "../pipeline/output.js";
import { publishedFile } from "../pipeline/rules/output-path.js";
import type { OutputRecord } from "../protocol/events.js";
import type { RunEnvironment } from "./environment.js";
import { messageOf } from "./problems.js";
import type { Publication } from "./publications.js";
import type { Result } from "./result.js";
import type { Output, Route } from "./routes.js";
import type { FilesystemWriter } from "./sinks/filesystem.js";

export interface DeliveryFailure {
  /** Names the output and the route. */
  message: string;
  thrown: unknown;
}

/** Numbers a pipeline's results and sends each to its route's outputs. Results must be handed over in their final order. */
export class Delivery {
  readonly #pipeline: number;
  readonly #pipelineId: string;
  readonly #env: RunEnvironment;
  readonly #files: FilesystemWriter;
  readonly #publication: Publication;
  readonly #isConsumed = new Map<Output, boolean>();
  #records: OutputRecord[] = [];
  count = 0;

  constructor(pipeline: number, pipelineId: string, env: RunEnvironment, files: FilesystemWriter, publication: Publication) {
    this.#pipeline = pipeline;
    this.#pipelineId = pipelineId;
    this.#env = env;
    this.#files = files;
    this.#publication = publication;
  }

  /** Outputs that `announce` has yet to report. */
  get unannounced(): number {
    return this.#records.length;
  }

  deliver(result: Result, route: Route, version: string, file: FileContext): DeliveryFailure[] {
    const { property } = result;
    const outputIndex = this.count++;
    const pathContext = { version, routeId: route.id, file, output: result.value, property, outputIndex };
    const failures: DeliveryFailure[] = [];
    for (const output of route.outputs) {
      const record: OutputRecord = {
        pipelineId: this.#pipelineId,
        routeId: route.id,
        outputId: output.id,
        outputIndex,
        version,
        property,
        sink: output.sinkFolder === undefined ? "memory" : "filesystem",
        format: output.format,
        locator: "",
        status: "written",
        path: "",
      };
      try {
        this.#send(result, output, pathContext, record);
      } catch (thrown) {
        record.status = "failed";
        record.error = `Output "${output.id}" of route "${route.id}"${record.path && ` (${record.path})`}: ${messageOf(thrown)}`;
        failures.push({ message: record.error, thrown });
      }
      this.#records.push(record);
    }
    this.#env.onResult?.(this.#pipeline, result.value);
    return failures;
  }

  announce(): void {
    if (this.#records.length === 0) return;
    const outputs = this.#records;
    this.#records = [];
    this.#env.contents?.flush();
    this.#env.emit({ type: "outputs", pipeline: this.#pipeline, outputs });
  }

  #send(result: Result, output: Output, ctx: RouteOutputPathContext, record: OutputRecord): void {
    const { id, format, sinkFolder } = output;
    const path = record.path = output.pathOf(ctx);
    record.locator = sinkFolder === undefined ? `memory://${path}` : resolve(sinkFolder, path);

    if (sinkFolder !== undefined) {
      const writer = `result ${ctx.outputIndex} of "${this.#pipelineId}" (route "${ctx.routeId}", output "${id}", version ${ctx.version}, ${ctx.file.path})`;
      this.#files.write(sinkFolder, path, result.serialized(format), writer);
    }
    if (!this.#isConsumed.has(output)) this.#isConsumed.set(output, this.#publication.isConsumed(id));
    if (this.#isConsumed.get(output)) {
      const { dir, name, ext, path: filePath } = publishedFile(ctx.version, this.#pipelineId, id, ctx.outputIndex, path);
      this.#publication.publish({ version: ctx.version, path: filePath, dir, name, ext, outputId: id, text: result.serialized(format) });
    }
    if (this.#env.contents) {
      let text: string;
      try {
        text = result.serialized(format);
      } catch (thrown) {
        // Nothing wrote or consumed it, so this is an error only for whoever opens it.
        record.error = `This result of route "${ctx.routeId}" cannot be shown: ${messageOf(thrown)}`;
        return;
      }
      record.content = this.#env.contents.append(Buffer.from(text));
    }
  }
}
