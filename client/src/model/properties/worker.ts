// A thread for one question about property outputs: parsing tens of megabytes of JSON would hold the extension host.
import { parentPort, workerData } from "node:worker_threads";
import { type ContentRange, readContent } from "../run-files.js";
import { differenceReport } from "./difference-report.js";
import { lookUpReport, type LookUpScope } from "./look-up.js";
import { parseProperty, type Property } from "./property.js";

export interface PropertySource extends ContentRange {
  folder: string;
}

export type Question =
  | { type: "look-up"; codePoint: number; scopes: LookUpScope[] }
  | { type: "difference"; title: string; before: PropertySource; after: PropertySource };

async function readProperty(source: PropertySource): Promise<Property> {
  const property = parseProperty((await readContent(source.folder, source)).toString());
  if (!property) throw new Error("Only results with a `property` and `entries` can be compared by code point.");
  return property;
}

async function answer(question: Question): Promise<string> {
  if (question.type === "look-up") return lookUpReport(question.codePoint, question.scopes);
  return differenceReport(await readProperty(question.before), await readProperty(question.after), question.title);
}

void answer(workerData as Question).then((report) => parentPort?.postMessage(report));
