import { withForwardSlashes } from "../../../../runtime/src/rules/output-path.js";
import { NO_PROPERTY } from "../../../../runtime/src/rules/path-template.js";
import type { Machine } from "../evaluator/machine.js";
import { propertyOf } from "../evaluator/properties.js";
import { SOME_STRING, string } from "../evaluator/strings.js";
import { object, Scope, UNKNOWN, type Closure, type Value } from "../evaluator/values.js";
import { expectedResults, outputUses, type ExpectedResult } from "../output-paths.js";
import type { Pipeline, Route, Text } from "./model.js";
import { textOf } from "./texts.js";

const CALL_STEPS = 500;
const MAX_CALLS = 40;

/** What a `path` function returns, as far as its own text tells. */
function returnedPath(closure: Closure, machine: Machine, context: Value): Text {
  // A variable outside the function may change during a run, so it sees none.
  const alone = { ...closure, scope: new Scope(closure.scope.file) };
  return textOf(
    machine.withSteps(CALL_STEPS, () => machine.speculate("maybe", () => machine.call(alone, [context]))) ?? UNKNOWN,
  );
}

/** Works out what the `path` functions of a pipeline return. `values` has what each route was read from. */
export function readPathFunctions(machine: Machine, pipeline: Pipeline, values: ReadonlyMap<Route, Value>): void {
  for (const { route, output } of outputUses(pipeline)) {
    if (output.path.kind !== "function") continue;
    const outputs = propertyOf(values.get(route), "outputs");
    const closure =
      outputs.kind === "array" && route.outputsExact
        ? propertyOf(outputs.items[route.outputs.indexOf(output)], "path")
        : UNKNOWN;
    if (closure.kind !== "closure") continue;
    output.path.returns ??= returnedPath(closure, machine, contextOf(route, {}));
    if (output.sink !== "filesystem") continue;
    const paths = expectedResults(pipeline, route)
      .slice(0, MAX_CALLS)
      .map((result) => {
        const { text, exact } = returnedPath(closure, machine, contextOf(route, result));
        return { ...result, path: withForwardSlashes(text), concrete: exact };
      });
    (pipeline.functionPaths ??= []).push({ route, output, paths });
  }
}

function contextOf(route: Route, { version, input, property }: ExpectedResult): Value {
  const given = (text: string | undefined): Value => (text === undefined ? SOME_STRING : string(text));
  const path = input?.guessed || input?.file.dir === "pipeline-output" ? undefined : input?.file.path;
  return object(
    [
      ["version", given(version)],
      ["routeId", string(route.id.text, route.id.exact)],
      [
        "file",
        object(
          [
            ["name", given(input?.file.name)],
            ["path", given(path)],
            ["version", given(version)],
          ],
          UNKNOWN,
        ),
      ],
      ["property", property === undefined || property === NO_PROPERTY ? UNKNOWN : string(property)],
    ],
    UNKNOWN,
  );
}
