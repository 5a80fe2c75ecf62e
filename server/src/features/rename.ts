import type { Pipeline } from "../analysis/model/model.js";
import { cursorIn, known, locate, replacePart } from "../analysis/model/texts.js";
import { nameOf, occurrencesAt, occurrencesIn, ownersOf, sameIds, spanOf, type Occurrence } from "../analysis/occurrences.js";
import { outputUses } from "../analysis/output-paths.js";
import type { PipelineIndex } from "../analysis/pipeline-index.js";
import { overlaps, spanKey, touches, type Span, type TextEdit } from "../project/span.js";

/** A rename that would break the workspace. The message says why. */
export class RenameRefused extends Error {}

/** What a rename at the cursor would change. With `literalsOnly`, a constant's name is left to TypeScript's own rename. */
export function prepareRename(index: PipelineIndex, file: string, offset: number, literalsOnly = false): { span: Span; name: string } | undefined {
  const [found] = occurrencesAt(index, file, offset).filter(({ text }) => text.exact);
  if (!found) return undefined;
  const inLiteral = cursorIn(found.text, file, offset) !== undefined;
  const site = found.text.sites.find((span) => touches(span, file, offset));
  if (literalsOnly && !inLiteral && site !== found.text.sites[0]) return undefined;
  const own = spanOf(found);
  return { span: own && touches(own, file, offset) ? own : site ?? own!, name: nameOf(found) };
}

export function rename(index: PipelineIndex, file: string, offset: number, newName: string): TextEdit[] {
  const found = occurrencesAt(index, file, offset).filter(({ text }) => text.exact);
  const name = found[0] && nameOf(found[0]);
  if (name === undefined || name === newName) return [];
  if (newName.trim() === "") throw new RenameRefused(`The id "${name}" cannot become empty.`);

  // One literal can spell several ids, as when a constant names a route and its output. They change together.
  const edits = new Map<string, TextEdit>();
  const checked = new Set<string>();
  for (let pending = found.filter((occurrence) => nameOf(occurrence) === name); pending.length > 0;) {
    const added: Span[] = [];
    for (const occurrence of [...pending, ...sameIds(index, pending)]) {
      refuseClash(index, occurrence, newName, checked);
      const edit = editFor(occurrence, newName);
      if (!edits.has(spanKey(edit.span))) added.push(edit.span);
      edits.set(spanKey(edit.span), edit);
    }
    const sharing = spelledBy(index, added);
    for (const derived of sharing.filter((other) => nameOf(other) !== name)) refuseIfSplit(index, derived, edits, name);
    pending = sharing.filter((other) => other.text.exact && nameOf(other) === name);
  }
  return [...edits.values()];
}

function editFor(occurrence: Occurrence, newName: string): TextEdit {
  const { text, start, kind } = occurrence;
  const name = nameOf(occurrence);
  const whole = locate(text, 0, text.text.length) && replacePart(text, 0, text.text.length, text.text.slice(0, start) + newName);
  const edit = replacePart(text, start, text.text.length, newName) ?? whole;
  if (edit) return edit;
  if (text.sites.length > 0) throw new RenameRefused(`The ${kind} id "${name}" is computed in one place, which a rename cannot rewrite.`);
  throw new RenameRefused(`The ${kind} id "${name}" is implicit or comes from a preset. Declare it with an "id" first.`);
}

function spelledBy(index: PipelineIndex, spans: Span[]): Occurrence[] {
  return [...new Set(spans.map(({ file }) => file))].flatMap((file) => {
    const inFile = spans.filter((span) => span.file === file);
    const occurrences = [...index.modelsReading(file)].flatMap(occurrencesIn);
    return occurrences.filter(({ text }) => text.pieces.some((piece) => inFile.some((span) => overlaps(span, piece.span))));
  });
}

/** An id built from the renamed literal changes with it, so all of its uses must be built from that literal too. */
function refuseIfSplit(index: PipelineIndex, derived: Occurrence, edits: Map<string, TextEdit>, name: string): void {
  const follows = ({ text }: Occurrence): boolean => text.pieces.some(({ span }) => edits.has(spanKey(span)));
  if (sameIds(index, [derived]).every(follows)) return;
  throw new RenameRefused(`The ${derived.kind} id "${nameOf(derived)}" is built from "${name}" in one place and written out in another.`);
}

function refuseClash(index: PipelineIndex, occurrence: Occurrence, newName: string, checked: Set<string>): void {
  const { kind, reference } = occurrence;
  const shadows = kind === "pipeline" && reference && index.withId(newName, reference.placement).some(({ status }) => status === "exported");
  if (shadows && ownersOf(index, occurrence).some(({ project }) => project !== reference.placement.project)) {
    throw new RenameRefused(`A consumer in another project can already see a pipeline "${newName}".`);
  }
  for (const owner of ownersOf(index, occurrence)) {
    if (checked.has(kind + owner.key)) continue;
    checked.add(kind + owner.key);
    const clash = clashIn(index, owner, occurrence, newName);
    if (clash) throw new RenameRefused(clash);
  }
}

function clashIn(index: PipelineIndex, owner: Pipeline, { kind }: Occurrence, newName: string): string | undefined {
  if (kind === "pipeline") {
    const others = index.withId(newName, owner).filter(({ status }) => status !== "local");
    if (others.some(({ project }) => project === owner.project)) return `The project already has a pipeline "${newName}".`;
    const captured = others.flatMap((other) => index.referencesTo(other).filter(({ placement }) => placement.project !== other.project));
    return captured.length > 0 ? `Another project has a pipeline "${newName}", whose consumers could no longer tell the two apart.` : undefined;
  }
  const ids = kind === "route" ? owner.routes.map(({ id }) => known(id)) : outputUses(owner).map(({ output }) => known(output.id));
  const place = owner.id.exact ? `Pipeline "${owner.id.text}"` : "The pipeline";
  return ids.includes(newName) ? `${place} already has ${kind === "route" ? "a route" : "an output"} "${newName}".` : undefined;
}
