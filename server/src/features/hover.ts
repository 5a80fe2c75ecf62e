import type { Output, Pipeline, Source } from "../analysis/model/model.js";
import { filtersOf } from "../analysis/known-files.js";
import { idsIn, nameOf, occurrencesAt, ownersOf, sameIds, type Occurrence } from "../analysis/occurrences.js";
import { outputUses } from "../analysis/output-paths.js";
import { mayBe } from "../analysis/model/texts.js";
import type { PipelineIndex } from "../analysis/pipeline-index.js";
import { touches, type Span } from "../project/span.js";
import { withFiles, type FeatureContext } from "./context.js";
import { namesAt } from "./data-names.js";
import { describeName } from "./describe-name.js";
import { describeFilter, describeSource } from "./describe-files.js";
import { describeOutput } from "./describe-output.js";
import { describePipeline, describeRoute } from "./describe.js";

export interface Hover {
  span: Span;
  markdown: string;
}

const MAX_SECTIONS = 3;

export async function hover(context: FeatureContext, file: string, offset: number): Promise<Hover | undefined> {
  const { index } = context;
  const under = (spans: (Span | undefined)[]): Span | undefined =>
    spans.find((span) => span && touches(span, file, offset));

  const found = occurrencesAt(index, file, offset);
  const declared = [
    ...found,
    ...sameIds(
      index,
      found.filter(({ slot }) => slot !== "id"),
    ),
  ].filter(({ slot }) => slot === "id");
  const idSpan = found[0] && under([...found[0].text.sites, ...found[0].text.pieces.map(({ span }) => span)]);
  if (idSpan && declared.length > 0) return sections(idSpan, declared, (occurrence) => describeId(context, occurrence));
  if (idSpan && isUndecided(index, found[0]!))
    return { span: idSpan, markdown: "Only a run can tell what this refers to." };

  const pipelines = index.pipelinesReading(file);
  const uses = pipelines.flatMap(outputUses).filter(({ output }) => under(pathSpans(output)));
  if (uses[0]) return sections(under(pathSpans(uses[0].output))!, uses, (use) => describeOutput(context, use));

  const names = namesAt(index, file, offset).filter(({ name }) => name.text.exact);
  const nameSpan =
    names[0] && under([...names[0].name.text.sites, ...names[0].name.text.pieces.map(({ span }) => span)]);
  if (nameSpan) return sections(nameSpan, names, (use) => withFiles(context, (files) => describeName(files, use)));

  const filters = pipelines.flatMap((pipeline) =>
    filtersOf(pipeline)
      .filter(({ span }) => under([span]))
      .map((filter) => ({ pipeline, filter })),
  );
  if (filters[0]) {
    return sections(filters[0].filter.span!, filters, ({ pipeline, filter }) =>
      withFiles(context, (files) => describeFilter(files, pipeline, filter)),
    );
  }

  const sources = pipelines.flatMap((pipeline) =>
    pipeline.sources.filter((source) => under(locationSpans(source))).map((source) => ({ pipeline, source })),
  );
  if (!sources[0]) return undefined;
  return sections(under(locationSpans(sources[0].source))!, sources, ({ pipeline, source }) =>
    withFiles(context, (files) => describeSource(files, pipeline, source)),
  );
}

/** Whether a use without a declaration may be right all the same, so that no diagnostic speaks of it. */
function isUndecided(index: PipelineIndex, occurrence: Occurrence): boolean {
  const { kind, slot, text, reference } = occurrence;
  if (slot === "filter") return false;
  if (!text.exact || (reference && !index.resolve(reference).certain)) return true;
  return ownersOf(index, occurrence).some(
    (owner) => owner.partial || idsIn(owner, kind).some((id) => mayBe(id, nameOf(occurrence))),
  );
}

function locationSpans({ directory }: Source): Span[] {
  return directory?.path.sites ?? [];
}

function pathSpans({ path, pathLabel }: Output): (Span | undefined)[] {
  if (path.kind === "function") return [pathLabel, path.span];
  return [
    pathLabel,
    ...(path.kind === "template" ? [...path.template.sites, ...path.template.pieces.map(({ span }) => span)] : []),
  ];
}

function describeId(context: FeatureContext, { pipeline, route, output }: Occurrence): string | Promise<string> {
  if (output) return describeOutput(context, { pipeline: pipeline!, route: route!, output }, true);
  return route
    ? withFiles(context, (files) => describeRoute(files, pipeline!, route))
    : describePipeline(context.index, pipeline!);
}

/** A shared route or output gets a section for each pipeline that uses it. */
async function sections<Item extends { pipeline?: Pipeline }>(
  span: Span,
  items: Item[],
  describe: (item: Item) => string | Promise<string>,
): Promise<Hover> {
  const used = items.filter(({ pipeline }) => pipeline?.status !== "loose");
  const wanted = used.length > 0 ? used : items;
  const texts = new Set(await Promise.all(wanted.slice(0, MAX_SECTIONS).map(describe)));
  if (wanted.length > MAX_SECTIONS) texts.add(`And ${wanted.length - MAX_SECTIONS} more.`);
  return { span, markdown: [...texts].join("\n\n---\n\n") };
}
