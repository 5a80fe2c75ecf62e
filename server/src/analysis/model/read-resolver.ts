import { NO_PROPERTY } from "../../../../runtime/src/rules/path-template.js";
import { propertyJsonResolver } from "../../../../runtime/src/presets/index.js";
import type { Machine } from "../evaluator/machine.js";
import { propertyOf } from "../evaluator/properties.js";
import { exactText, isString, SOME_STRING } from "../evaluator/strings.js";
import { array, builtin, isTruthy, object, optionsOf, UNKNOWN, type Value } from "../evaluator/values.js";
import type { Results, ResultShape, Route, Text } from "./model.js";

export const UNKNOWN_RESULTS: Results = { shapes: [{ isString: false }], count: "some" };

const RESOLVER_STEPS = 20_000;

/** What a resolver returns, and which routes' data it asks for. */
export function readResolver(machine: Machine, resolver: Value): Pick<Route, "results" | "reads"> {
  if (resolver.kind === "builtin" && resolver.real === propertyJsonResolver)
    return { results: oneResult({ fromFile: true }), reads: [] };
  if (resolver.kind === "object" && resolver.made?.name === "createPropertyJsonResolver") {
    const [options] = resolver.made.args;
    const property = options && propertyOf(options, "property");
    const fromFile = !property || isTruthy(property) === false;
    return { results: oneResult(fromFile ? { fromFile: true } : knownProperty(property)), reads: [] };
  }
  if (resolver.kind !== "closure") return { results: UNKNOWN_RESULTS, reads: [] };

  const reads: Text[] = [];
  const getRouteData = builtin("getRouteData", ([id = UNKNOWN]) => {
    reads.push(...optionsOf(id).filter((option) => option.kind === "string"));
    return UNKNOWN;
  });
  const file = object(["name", "path", "dir", "ext", "version"].map((name) => [name, SOME_STRING]));
  const context = {
    ...object(
      [
        ["getRouteData", getRouteData],
        ["version", SOME_STRING],
        ["file", file],
      ],
      UNKNOWN,
    ),
    frozen: true,
  };
  const returned = machine.withSteps(RESOLVER_STEPS, () =>
    machine.speculate("repeated", () => machine.call(resolver, [context, UNKNOWN])),
  );
  return { results: returned ? resultsOf(returned) : UNKNOWN_RESULTS, reads };
}

function oneResult(property: ResultShape["property"]): Results {
  return { shapes: [{ property, isString: false }], count: "exact" };
}

function resultsOf(returned: Value): Results {
  const lists = optionsOf(returned).map((option) =>
    option.kind === "array" ? option : array([option], option.kind !== "unknown"),
  );
  const shapes = lists.flatMap((list) => list.items).map(shapeOf);
  if (lists.length === 1 && lists[0]!.exact) return { shapes, count: "exact" };
  // Which of several possible results appear is unknown, so no property of theirs is promised.
  const allStrings = shapes.length > 0 && shapes.every((shape) => shape.isString);
  const properties = new Set(shapes.map((shape) => JSON.stringify(shape.property)));
  return {
    shapes: [{ isString: allStrings, property: properties.size === 1 ? shapes[0]!.property : undefined }],
    count: lists.some((list) => list.items.length === 0) ? "maybe-none" : "some",
  };
}

function shapeOf(result: Value): ResultShape {
  if (isString(result) || result.kind === "primitive")
    return { isString: isString(result), property: { text: NO_PROPERTY } };
  const property = propertyOf(result, "property");
  return { isString: false, property: property.kind === "primitive" ? { text: NO_PROPERTY } : knownProperty(property) };
}

function knownProperty(value: Value): ResultShape["property"] {
  const text = exactText(value);
  return text === undefined ? undefined : { text };
}
