import type { FileContext } from "../../pipeline/data.js";
import type { PipelineOutputSourceDefinition } from "../../pipeline/output-source.js";
import type { SourceBackend } from "../../pipeline/source.js";
import type { PlanStep } from "../plan/plan.js";
import { RunError } from "../problems.js";

export interface PublishedFile extends FileContext {
  outputId: string;
  /** Serialised when published, so later changes to the result do not reach consumers. */
  text: string;
}

/** What one pipeline has for its consumers. It keeps only the outputs that one of them reads. */
export class Publication {
  readonly #step: PlanStep;
  readonly #consumers = new Map<PlanStep, (string | undefined)[]>();
  readonly #files = new Map<string, PublishedFile[]>();
  readonly #completedRoutes = new Map<string, Set<string>>();

  constructor(step: PlanStep) {
    this.#step = step;
  }

  addConsumer(consumer: PlanStep, outputId: string | undefined): void {
    this.#consumers.set(consumer, [...(this.#consumers.get(consumer) ?? []), outputId]);
  }

  removeConsumer(consumer: PlanStep): void {
    this.#consumers.delete(consumer);
    if (this.#consumers.size === 0) this.#files.clear();
  }

  isConsumed(outputId: string): boolean {
    return [...this.#consumers.values()].flat().some((wanted) => wanted === undefined || wanted === outputId);
  }

  publish(file: PublishedFile): void {
    const files = this.#files.get(file.version);
    if (files) files.push(file);
    else this.#files.set(file.version, [file]);
  }

  routeCompleted(version: string, routeId: string): void {
    this.#completedRoutes.set(version, (this.#completedRoutes.get(version) ?? new Set<string>()).add(routeId));
  }

  /** Throws when the consumer would see less than the publisher should have given. */
  backendFor({ pipelineId, outputId }: PipelineOutputSourceDefinition, version: string): SourceBackend {
    const { versions, routes } = this.#step;
    if (!versions.includes(version)) {
      throw new RunError(
        `Version "${version}" is not one of those of "${pipelineId}": ${versions.join(", ") || "it has none"}.`,
      );
    }
    const isWanted = (id: string): boolean => outputId === undefined || id === outputId;
    const completed = this.#completedRoutes.get(version);
    const missing = routes.find((route) => !completed?.has(route.id) && route.outputs.some(({ id }) => isWanted(id)));
    if (missing)
      throw new RunError(`Not run, because route "${missing.id}" of "${pipelineId}", which it consumes from, failed.`);
    return {
      listFiles: async () => (this.#files.get(version) ?? []).filter((file) => isWanted(file.outputId)),
      readFile: async (file) => (file as PublishedFile).text,
    };
  }
}
