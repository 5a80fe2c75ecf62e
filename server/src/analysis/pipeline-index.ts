import { orderByDependencies } from "../../../runtime/src/pipeline/rules/dependency-order.js";
import { isInside, preferOwnProject } from "../../../runtime/src/pipeline/rules/projects.js";
import { uniqueBy } from "../project/span.js";
import type { FileModel, Pipeline, Placement, Reference } from "./model/model.js";
import { known, mayBe } from "./model/texts.js";
import { Multimap } from "./multimap.js";

export interface Resolution {
  /** What the reference names or may name. */
  pipelines: readonly Pipeline[];
  /** Whether a run would find exactly these. */
  certain: boolean;
}

/** The models of all pipeline files, and how they refer to each other. Changing one costs the same however many there are. */
export class PipelineIndex {
  readonly models = new Map<string, FileModel>();
  /** False while some pipeline file has never been read. */
  complete = false;
  readonly #byId = new Multimap<string, Pipeline>();
  readonly #referencesTo = new Multimap<string, Reference>();
  readonly #readers = new Multimap<string, FileModel>();
  /** The files that may export a pipeline whose id is not known. */
  readonly #vague = new Set<FileModel>();
  #cycles: Map<string, string[]> | undefined;

  set(file: string, model: FileModel | undefined): void {
    const before = this.models.get(file);
    if (before) this.#register(before, "delete");
    if (model) this.#register(model, "add");
    if (model) this.models.set(file, model);
    else this.models.delete(file);
    if (linksOf(before) !== linksOf(model)) this.#cycles = undefined;
  }

  /** The models that were read from `file`, among others. */
  modelsReading(file: string): ReadonlySet<FileModel> {
    return this.#readers.get(file);
  }

  filesRead(): string[] {
    return [...this.#readers.keys()];
  }

  /** Each exported pipeline once. */
  exported(): Pipeline[] {
    return distinct([...this.models.values()].flatMap((model) => model.pipelines).filter(({ status }) => status === "exported"));
  }

  /** The pipelines with this id that a run started from `from` would load, exported or not. */
  withId(id: string, from: Placement): Pipeline[] {
    return [...this.#byId.get(id)].filter((pipeline) => isVisible(pipeline, from));
  }

  visibleFrom(from: Placement): Pipeline[] {
    return this.exported().filter((pipeline) => pipeline.id.exact && isVisible(pipeline, from));
  }

  resolve({ pipelineId, placement }: Reference): Resolution {
    if (!pipelineId.exact) return { pipelines: [], certain: false };
    const candidates = distinct(this.withId(pipelineId.text, placement).filter(({ status }) => status !== "local"));
    const pipelines = preferOwnProject(candidates, placement.project);
    const isOwn = pipelines[0]?.project === placement.project;
    const mayBeElsewhere = !isOwn && (!this.complete || placement.stray || this.#mayHide(pipelineId.text, placement));
    return { pipelines, certain: !mayBeElsewhere && pipelines.every(({ status }) => status === "exported") };
  }

  /** The one pipeline that a reference surely names. */
  publisherOf(reference: Reference): Pipeline | undefined {
    const { pipelines, certain } = this.resolve(reference);
    return certain && pipelines.length === 1 ? pipelines[0] : undefined;
  }

  referencesTo(pipeline: Pipeline): Reference[] {
    const references = pipeline.id.exact ? [...this.#referencesTo.get(pipeline.id.text)] : [];
    return references.filter((reference) => this.resolve(reference).pipelines.some(({ key }) => key === pipeline.key));
  }

  /** The ids around a cycle that starts with `consumer` reading from `publisher`. */
  cycleThrough(consumer: Pipeline, publisher: Pipeline): string[] | undefined {
    this.#cycles ??= this.#findCycles();
    const cycle = this.#cycles.get(linkKey(consumer, publisher));
    const start = cycle?.indexOf(consumer.id.text) ?? 0;
    return cycle && [...cycle.slice(start, -1), ...cycle.slice(0, start + 1)];
  }

  #findCycles(): Map<string, string[]> {
    const publishersOf = ({ sources, sourcesExact }: Pipeline): Pipeline[] => (
      sourcesExact ? sources.flatMap(({ consumes }) => (consumes && this.publisherOf(consumes)) ?? []) : []
    );
    const byLink = new Map<string, string[]>();
    for (const cycle of orderByDependencies(this.exported(), publishersOf).cycles) {
      const ids = cycle.map(({ id }) => id.text);
      for (let index = 1; index < cycle.length; index++) byLink.set(linkKey(cycle[index - 1]!, cycle[index]!), ids);
    }
    return byLink;
  }

  #mayHide(id: string, from: Placement): boolean {
    return [...this.#vague].some((model) => isVisible(model, from) && mayExportUnseen(model, id));
  }

  #register(model: FileModel, change: "add" | "delete"): void {
    for (const pipeline of model.pipelines) if (pipeline.id.exact) this.#byId[change](pipeline.id.text, pipeline);
    for (const reference of model.references) if (reference.pipelineId.exact) this.#referencesTo[change](reference.pipelineId.text, reference);
    for (const file of model.files) this.#readers[change](file, model);
    if (model.hidden || model.pipelines.some((pipeline) => mayBeExported(pipeline) && !pipeline.id.exact)) this.#vague[change](model);
  }
}

function mayBeExported({ status }: Pipeline): boolean {
  return status === "exported" || status === "possible";
}

function mayExportUnseen({ hidden, pipelines }: FileModel, id: string): boolean {
  if (hidden && (hidden.ids === "any" || hidden.ids.includes(id) || hidden.text?.includes(id))) return true;
  return pipelines.some((pipeline) => mayBeExported(pipeline) && !pipeline.id.exact && mayBe(pipeline.id, id));
}

function isVisible(target: Placement, from: Placement): boolean {
  if (target.stray) return target.file === from.file;
  return target.folder === from.folder || isInside(from.folder, target.file);
}

/** In the order of their files, whatever order those were read in. A pipeline that two files export counts once. */
export function distinct(pipelines: Pipeline[]): Pipeline[] {
  if (pipelines.length < 2) return pipelines;
  const rank = (pipeline: Pipeline): number => (pipeline.key.endsWith(pipeline.file) ? 0 : 1);
  const homesFirst = pipelines.toSorted((a, b) => rank(a) - rank(b) || (a.file < b.file ? -1 : Number(a.file > b.file)));
  return uniqueBy(homesFirst, ({ key }) => key);
}

function linkKey(consumer: Pipeline, publisher: Pipeline): string {
  return `${consumer.key}\0${publisher.key}`;
}

/** All that cycles depend on. */
function linksOf(model: FileModel | undefined): string {
  return JSON.stringify([model?.project, model?.hidden?.ids, model?.pipelines.map(({ key, id, status, sources, sourcesExact }) => (
    [key, id.text, id.exact, status, sourcesExact, sources.map(({ consumes }) => known(consumes?.pipelineId))]
  ))]);
}
