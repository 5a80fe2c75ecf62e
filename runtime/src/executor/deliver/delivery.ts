import { resolve } from "node:path";
import type { FileContext } from "../../pipeline/data.js";
import type { RouteOutputPathContext } from "../../pipeline/output.js";
import { publishedFile } from "../../rules/output-path.js";
import type { OutputRecord } from "../../protocol/events.js";
import type { RunProblem } from "../../protocol/results.js";
import type { RunEnvironment } from "../environment.js";
import { messageOf, problemFrom } from "../problems.js";
import type { Publication } from "./publications.js";
import type { Result } from "./result.js";
import type { Output, Route } from "../plan/routes.js";
import type { FilesystemWriter } from "./sinks/filesystem.js";

const OUTPUTS_PER_EVENT = 400;
const MAX_UNREPORTED = 800;

/** An output that has failed or is still being written. `failure` gives what was thrown, if anything was. */
interface Unsettled {
  record: OutputRecord;
  failure: Promise<{ thrown: unknown } | undefined>;
  onFailure: (problem: RunProblem) => void;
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
  #unsettled: Unsettled[] = [];
  #announced: Promise<void> = Promise.resolve();
  #unreported = 0;
  #failure: { error: unknown } | undefined;
  count = 0;

  constructor(
    pipeline: number,
    pipelineId: string,
    env: RunEnvironment,
    files: FilesystemWriter,
    publication: Publication,
  ) {
    this.#pipeline = pipeline;
    this.#pipelineId = pipelineId;
    this.#env = env;
    this.#files = files;
    this.#publication = publication;
  }

  /** `onFailure` is called by the next `announce`, for each output that failed. */
  deliver(result: Result, route: Route, version: string, file: FileContext, onFailure: Unsettled["onFailure"]): void {
    const { property } = result;
    const outputIndex = this.count++;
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
      this.#records.push(record);
      try {
        const writing = this.#send(result, output, file, record);
        if (writing)
          this.#unsettled.push({
            record,
            onFailure,
            failure: writing.then(
              () => undefined,
              (thrown: unknown) => ({ thrown }),
            ),
          });
      } catch (thrown) {
        this.#unsettled.push({ record, onFailure, failure: Promise.resolve({ thrown }) });
      }
    }
    this.#env.onResult?.(this.#pipeline, result.value);
  }

  /** `undefined` unless so many outputs are unreported that the run should wait for them. */
  backlog(): Promise<void> | undefined {
    return this.#records.length >= OUTPUTS_PER_EVENT || this.#unreported >= MAX_UNREPORTED
      ? this.announce()
      : undefined;
  }

  /** Reports the outputs so far once they are written, and then calls `next`. It never rejects; `finished` does. */
  announce(next?: () => Promise<void> | void): Promise<void> {
    const [outputs, unsettled] = [this.#records, this.#unsettled];
    this.#records = [];
    this.#unsettled = [];
    this.#unreported += outputs.length;
    const report = async (): Promise<void> => {
      for (const output of unsettled) await this.#settle(output);
      this.#unreported -= outputs.length;
      this.#env.contents?.flush();
      if (outputs.length > 0) this.#env.emit({ type: "outputs", pipeline: this.#pipeline, outputs });
    };
    const keep = (error: unknown): void => void (this.#failure ??= { error });
    return (this.#announced = this.#announced.then(report).catch(keep).then(next).catch(keep));
  }

  async finished(): Promise<void> {
    await this.announce();
    if (this.#failure) throw this.#failure.error;
  }

  async #settle({ record, failure, onFailure }: Unsettled): Promise<void> {
    const failed = await failure;
    if (!failed) return;
    const problem = await problemFrom(failed.thrown, this.#env.locate);
    record.status = "failed";
    record.error = `Output "${record.outputId}" of route "${record.routeId}"${record.path && ` (${record.path})`}: ${problem.message}`;
    onFailure({ ...problem, message: record.error });
  }

  #send(result: Result, output: Output, file: FileContext, record: OutputRecord): Promise<void> | undefined {
    const { id, format, sinkFolder } = output;
    const { version, routeId, outputIndex, property } = record;
    const ctx: RouteOutputPathContext = { version, routeId, file, output: undefined, property, outputIndex };
    // Most paths do not look at the result, which may have to be parsed first.
    if (output.hasPathFunction) Object.defineProperty(ctx, "output", { get: () => result.value });
    const path = (record.path = output.pathOf(ctx));
    record.locator = sinkFolder === undefined ? `memory://${path}` : resolve(sinkFolder, path);

    if (!this.#isConsumed.has(output)) this.#isConsumed.set(output, this.#publication.isConsumed(id));
    if (this.#isConsumed.get(output)) {
      const { dir, name, ext, path: filePath } = publishedFile(version, this.#pipelineId, id, outputIndex, path);
      this.#publication.publish({
        version,
        path: filePath,
        dir,
        name,
        ext,
        outputId: id,
        text: result.bytes(format).toString(),
      });
    }
    if (sinkFolder === undefined) {
      if (this.#env.contents) this.#keepCopy(result, record);
      return undefined;
    }
    const bytes = result.bytes(format);
    record.content = this.#env.contents?.append(bytes);
    const writer = `result ${outputIndex} of "${this.#pipelineId}" (route "${routeId}", output "${id}", version ${version}, ${file.path})`;
    return this.#files.write(sinkFolder, path, bytes, writer);
  }

  #keepCopy(result: Result, record: OutputRecord): void {
    let bytes: Buffer;
    try {
      bytes = result.bytes(record.format);
    } catch (thrown) {
      // Nothing wrote or consumed it, so this is an error only for whoever opens it.
      record.error = `This result of route "${record.routeId}" cannot be shown: ${messageOf(thrown)}`;
      return;
    }
    record.content = this.#env.contents?.append(bytes);
  }
}
