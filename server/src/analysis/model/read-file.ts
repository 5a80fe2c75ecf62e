import { isPipelineFile } from "../../project/file-kinds.js";
import type { SourceModule } from "../../project/modules.js";
import { Evaluator, type EvaluatedModule } from "../evaluator/evaluator.js";
import { FOREIGN, optionsOf, type ObjectValue } from "../evaluator/values.js";
import { brokenImports } from "./broken-imports.js";
import { noteMentions } from "./mentions.js";
import type { FileModel, Hidden, Pipeline, Placement } from "./model.js";
import { placeExports } from "./export-spans.js";
import { mayBeCompared, otherUses } from "./other-uses.js";
import { isPipeline, PipelineReader } from "./pipeline-reader.js";
import { alternativeReferences, isReference } from "./read-reference.js";
import { reachReferences } from "./unreached-references.js";
import { noteHolders, unusedPipelines } from "./unused-pipelines.js";

const ROUTE_FACTORIES = ["definePipelineRoute", "defineTable"];
/** A library of routes is not read again for each file that uses a few of them. */
const MAX_LOOSE_ROUTES = 32;
/** Of a file that takes more, what was read until then stands, and the rest is unknown. */
const FILE_STEPS = 800_000;

export function readFile(placement: Placement, graph: ReadonlyMap<string, SourceModule>): FileModel {
  const evaluator = new Evaluator(graph);
  const finished = evaluator.withSteps(FILE_STEPS, () => evaluator.load(placement.file)) !== undefined;
  const module = evaluator.load(placement.file);
  evaluator.statement = undefined;
  const partial = !finished || [...evaluator.modules.keys()].some((file) => graph.get(file)?.hasSyntaxError);
  const reader = new PipelineReader(placement, partial);

  const pipelines = exportedPipelines(module, reader);
  const exports = [...module.bindings.values()].flatMap(({ value }) => optionsOf(value));
  const mayExportMore = partial || exports.some((value) => value.kind === "unknown");
  // What another pipeline file makes is that file's to report.
  const isOwn = (file: string): boolean => file === placement.file || !isPipelineFile(file);
  for (const [file, { scope }] of evaluator.modules)
    if (isOwn(file)) reachReferences(evaluator, graph.get(file), scope);
  const made = evaluator.made.filter(({ made }) => isOwn(made!.loadedFile));
  for (const value of made) {
    if (isPipeline(value) && !pipelines.has(value))
      pipelines.set(value, reader.pipeline(value, mayExportMore ? "possible" : "local"));
    if (isReference(value)) reader.reference(value);
  }
  const loose = made
    .filter((value) => ROUTE_FACTORIES.includes(value.made!.name) && !reader.routes.has(value))
    .slice(-MAX_LOOSE_ROUTES);
  const all = [...pipelines.values(), ...(loose.length > 0 ? [reader.looseRoutes(loose)] : [])];
  all.forEach(noteMentions);
  const hasUnknownId =
    [...reader.references.values()].some(
      ({ pipelineId, outputId }) => !pipelineId.exact || outputId?.exact === false,
    ) || [...reader.routes.values()].some(({ depends }) => depends.some(({ exact }) => !exact));
  const escaped = hasUnknownId ? [...evaluator.escaped] : [];
  reader.readResolvers(evaluator);
  noteHolders(module, pipelines);

  const source = graph.get(placement.file);
  if (source?.tree) placeExports(source.tree, module.scope, all);
  const foreignExports = [...module.bindings]
    .filter(([, { value }]) => optionsOf(value).includes(FOREIGN))
    .map(([name]) => name);
  const wholeFile = { span: { file: placement.file, start: 0, end: 0 }, reason: "the length of its file" };
  const imports = [...graph.values()].flatMap((imported) => [...imported.imports]);
  return {
    ...placement,
    pipelines: all,
    references: [...reader.references].flatMap(([value, reference]) => [
      reference,
      ...alternativeReferences(value, placement),
    ]),
    unused: partial || !source?.tree ? [] : unusedPipelines(source.tree, module, new Set(exports)),
    otherUses: otherUses(made, all, [...evaluator.compared, ...mayBeCompared(evaluator.escaped)]),
    escaped,
    hidden: finished ? hiddenIn(module, graph, all) : { limit: wholeFile },
    cutShort: finished ? evaluator.cutShort : [wholeFile],
    brokenImports: [...graph.values()]
      .filter(({ file }) => isOwn(file))
      .flatMap((own) => brokenImports(own, evaluator.modules)),
    foreignExports: foreignExports.length > 0 && !partial && module.rest !== FOREIGN ? foreignExports : undefined,
    brokenFiles: [...graph.values()].flatMap(({ file, tree, hasSyntaxError }) =>
      hasSyntaxError ? [{ file, text: tree!.text }] : [],
    ),
    files: [...graph.keys()],
    specifiers: imports.filter(([, { kind }]) => kind !== "api").map(([name]) => name),
    rawImports: imports.flatMap(([specifier, target]) =>
      target.kind === "asset" && target.type ? [{ specifier, type: target.type }] : [],
    ),
    hasUnresolvedImport: imports.some(([, { kind }]) => kind === "unresolved"),
  };
}

function exportedPipelines(module: EvaluatedModule, reader: PipelineReader): Map<ObjectValue, Pipeline> {
  const pipelines = new Map<ObjectValue, Pipeline>();
  for (const [name, { value }] of module.bindings) {
    for (const option of optionsOf(value)) {
      if (!isPipeline(option) || pipelines.has(option)) continue;
      pipelines.set(option, reader.pipeline(option, option === value ? "exported" : "possible", name));
    }
  }
  return pipelines;
}

function hiddenIn(
  module: EvaluatedModule,
  graph: ReadonlyMap<string, SourceModule>,
  pipelines: Pipeline[],
): Hidden | undefined {
  const foreign = [...module.bindings.values()].filter(({ value }) => optionsOf(value).includes(FOREIGN));
  if (module.rest === FOREIGN || foreign.length > 0) return { limit: foreign.find(({ limit }) => limit)?.limit };
  const sources = [...graph.values()];
  if (!sources.some(({ hasSyntaxError }) => hasSyntaxError)) return undefined;
  // Broken code may still mean the ids that it mentions; with no id to go by, any.
  return pipelines.some(({ id }) => id.exact) ? { within: sources.flatMap(({ tree }) => tree?.text ?? []) } : {};
}
