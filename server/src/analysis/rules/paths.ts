import { unsafePathReason } from "../../../../runtime/src/pipeline/rules/output-path.js";
import { templateProblems } from "../../../../runtime/src/pipeline/rules/path-template.js";
import type { Problem } from "../../project/problem.js";
import type { Output } from "../model/model.js";
import { locate, origin, shown } from "../model/texts.js";
import { changeToNearest, report } from "./report.js";

/** `unknown-placeholder` and `unsafe-path`. */
export function checkTemplate({ path }: Output): Problem[] {
  if (path.kind !== "template" || path.template.text === "") return [];
  const { template } = path;
  const reason = unsafePathReason(shown(template));
  return [
    ...(reason ? report("unsafe-path", origin(template), `The path "${shown(template)}" ${reason}.`) : []),
    ...templateProblems(template.text).flatMap(({ message, start, end, candidates }) => {
      const span = (start < end ? locate(template, start, end) : locate(template, start - 1, end + 1))?.span ?? origin(template);
      return report("unknown-placeholder", span, message, { fixes: changeToNearest(template, candidates, start, end) });
    }),
  ];
}
