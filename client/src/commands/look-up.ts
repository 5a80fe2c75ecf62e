import * as vscode from "vscode";
import {
  codePointLabel,
  EXPECTED_CODE_POINT,
  parseCodePoint,
} from "../../../runtime/src/unicode/results/code-point-text.js";
import { pipelineLabel } from "../model/pipeline-ref.js";
import type { LookUpScope } from "../model/questions/answer.js";
import type { PipelineState } from "../model/state/pipeline-state.js";
import { dotted } from "../model/text.js";
import type { Services } from "../services.js";
import { askAboutProperties } from "./ask-worker.js";

function scopeOf(known: PipelineState): LookUpScope {
  const latest = known.versions.flatMap(({ version, results: [result] }) => (result ? { version, ...result } : []));
  const unfinished = latest.find(({ pipeline }) => pipeline.status !== "completed")?.pipeline.status;
  return {
    title: dotted(pipelineLabel(known.ref), unfinished, known.stale && "stale"),
    versions: latest.map(({ version, run, pipeline }) => ({ version, folder: run.folder, pipeline: pipeline.index })),
  };
}

function askForCodePoint(): Thenable<string | undefined> {
  const editor = vscode.window.activeTextEditor;
  const selected = editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : "";
  return vscode.window.showInputBox({
    title: "Look Up Code Point",
    placeHolder: "U+1F600, 1F600 or 😀",
    value: parseCodePoint(selected) === undefined ? "" : selected,
    validateInput: (text) => {
      const codePoint = parseCodePoint(text);
      if (codePoint === undefined) return text === "" ? undefined : EXPECTED_CODE_POINT;
      return { message: codePointLabel(codePoint), severity: vscode.InputBoxValidationSeverity.Info };
    },
  });
}

/** Shows a code point's value in the latest results of every pipeline, the last to run first. */
export async function lookUp(services: Services, given?: string): Promise<void> {
  const startOf = ({ results }: PipelineState): number => results[0]?.run.header.startedAt ?? 0;
  const pipelines = (await services.catalog.pipelines()).sort((a, b) => startOf(b) - startOf(a));
  const scopes = pipelines.map(scopeOf).filter(({ versions }) => versions.length > 0);
  if (scopes.length === 0) throw new Error("There are no results to look in. Run a pipeline first.");
  const text = given ?? (await askForCodePoint());
  if (!text) return;
  const codePoint = parseCodePoint(text);
  if (codePoint === undefined) throw new Error(EXPECTED_CODE_POINT);
  await services.reports.show(
    codePointLabel(codePoint),
    await askAboutProperties(services, { type: "look-up", codePoint, scopes }),
  );
}
