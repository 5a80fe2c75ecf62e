import { implicitSourceId } from "../../../../runtime/src/rules/ids.js";
import type { FilterTerm, Mention, Pipeline, Reference } from "./model.js";
import { known } from "./texts.js";

/** Ids in a published file's path, up to the first glob character. */
const IN_PATH = /^(?:pipeline-output|\*\*?)\/([^/*?[{(]+)(?:\/([^/*?[{(]+))?\//d;

/** Finds where a consumer's filters spell out the ids that it consumes, as in `bySource("pipeline:a:b")`. A rename must change those too. */
export function noteMentions({ sources, routes, include }: Pipeline): void {
  const terms = [...(include?.terms ?? []), ...routes.flatMap(({ filter }) => filter.terms)].filter(
    ({ argument }) => argument.exact,
  );
  for (const { consumes, id } of sources) {
    if (consumes) consumes.mentions.push(...terms.flatMap((term) => mentionsIn(term, consumes, id === undefined)));
  }
}

function mentionsIn({ name, argument: text }: FilterTerm, reference: Reference, hasImplicitId: boolean): Mention[] {
  const [pipelineId, outputId] = [known(reference.pipelineId), known(reference.outputId)];
  if (pipelineId === undefined) return [];
  if (name === "bySource" && hasImplicitId && text.text === implicitSourceId(pipelineId, outputId)) {
    const end = implicitSourceId(pipelineId).length;
    const mentions: Mention[] = [{ kind: "pipeline", text, start: end - pipelineId.length, end }];
    return outputId === undefined
      ? mentions
      : [...mentions, { kind: "output", text, start: end + 1, end: text.text.length }];
  }
  const match = name === "byGlob" || name === "byPath" ? IN_PATH.exec(text.text) : null;
  if (match?.[1] !== pipelineId) return [];
  return (["pipeline", "output"] as const).flatMap((kind, position) => {
    const range = match.indices?.[position + 1];
    return range ? [{ kind, text, start: range[0], end: range[1] }] : [];
  });
}
