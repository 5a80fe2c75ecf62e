/** The editor's comparison and look-up: the command line's, over stored results. */
import { asPlainText } from "../../../../runtime/src/text/report.js";
import { comparisonReport } from "../../../../runtime/src/unicode/results/comparison-report.js";
import { compareResults } from "../../../../runtime/src/unicode/results/comparison.js";
import { lookUpIn, lookUpReport, type LookUpSection } from "../../../../runtime/src/unicode/results/look-up.js";
import { getOrAdd } from "../collections.js";
import type { OutputIndex } from "../output-index.js";
import { readOutputIndex } from "../run-files.js";
import { readResult, readResults, type ResultRecord } from "../stored-results.js";

/** Where the latest results of a pipeline are: for each version, a run's folder and the pipeline's place in its plan. */
export interface LookUpScope {
  title: string;
  versions: { version: string; folder: string; pipeline: number }[];
}

export interface ComparedSide {
  folder: string;
  record: ResultRecord;
}

export type Question =
  | { type: "look-up"; codePoint: number; scopes: LookUpScope[] }
  | { type: "difference"; title: string; before: ComparedSide; after: ComparedSide };

export async function answer(question: Question): Promise<string> {
  if (question.type === "look-up") return lookUp(question.codePoint, question.scopes);
  const { title, before, after } = question;
  const parts = await compareResults(
    [await readResult(before.folder, before.record)],
    [await readResult(after.folder, after.record)],
  );
  return asPlainText(comparisonReport(title, parts));
}

async function lookUp(codePoint: number, scopes: readonly LookUpScope[]): Promise<string> {
  const indexes = new Map<string, Promise<OutputIndex>>();
  const sections: LookUpSection[] = [];
  for (const { title, versions } of scopes) {
    const results = versions.map(async ({ version, folder, pipeline }) => {
      const index = await getOrAdd(indexes, folder, () => readOutputIndex(folder));
      return readResults(folder, index.ofVersion(pipeline, version).flat());
    });
    const rows = await lookUpIn(await Promise.all(results), codePoint);
    sections.push({ title, versions: versions.map(({ version }) => version), rows });
  }
  return asPlainText(lookUpReport(codePoint, sections));
}
