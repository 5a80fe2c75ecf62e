import type { FileContext } from "../../../pipeline/data.js";
import { ownOutputRule } from "../../../rules/own-outputs.js";
import type { PlanStep } from "../../plan/plan.js";

/** Tells the listed files that lie in the pipeline's own sinks. */
export function ownOutputTest(step: PlanStep): (input: { file: FileContext; localPath?: string }) => boolean {
  const outputs = step.routes.flatMap((route) =>
    route.outputs.flatMap(({ sinkFolder, template }) =>
      sinkFolder ? { sinkFolder, template, routeId: route.id } : [],
    ),
  );
  const isOwnOutput = ownOutputRule(outputs, [...step.definition.versions, ...step.versions]);
  return ({ file, localPath }) => localPath !== undefined && isOwnOutput(localPath, file.path);
}
