import {
  describeFilter,
  structureOf,
  withStructure,
  type PipelineFilter,
} from "../../../../runtime/src/pipeline/filter.js";
import * as filters from "../../../../runtime/src/pipeline/filters.js";
import { exactText } from "../evaluator/strings.js";
import { isNullish, type Value } from "../evaluator/values.js";
import type { Filter } from "./model.js";

const COMBINATORS = new Set(["and", "or", "not"]);
const LEAVES = new Set(["byName", "byDir", "byExt", "byGlob", "byPath", "byProp", "bySource", "always", "never"]);
const MAX_OPERANDS = 2000;

const UNDECIDED = withStructure({ kind: "unknown" }, () => true);

/** Rebuilds a filter with the runtime's own functions, so that it selects here what it selects in a run. */
export function readFilter(value: Value): Filter {
  const filter: Filter = { real: UNDECIDED, description: "", terms: [], opaque: false, hasPattern: false };
  filter.real = build(value, filter, { operands: MAX_OPERANDS });
  filter.description = describeFilter(filter.real);
  filter.span = value.kind === "object" ? value.made?.span : undefined;
  return filter;
}

export function readOptionalFilter(value: Value): Filter | undefined {
  return isNullish(value) ? undefined : readFilter(value);
}

export function everyFile(): Filter {
  return { real: filters.always(), description: "always()", terms: [], opaque: false, hasPattern: false };
}

function build(value: Value, filter: Filter, budget: { operands: number }): PipelineFilter {
  const preset = value.kind === "builtin" ? (value.real as PipelineFilter | undefined) : undefined;
  if (preset && structureOf(preset).kind !== "custom") return preset;
  const made = value.kind === "object" && budget.operands-- > 0 ? value.made : undefined;
  if (made && COMBINATORS.has(made.name)) {
    const operands = made.args.map((arg) => build(arg, filter, budget));
    if (made.name !== "not" || operands.length > 0) return create(made.name, operands);
  } else if (made && LEAVES.has(made.name)) {
    for (const argument of made.args.flatMap((arg) => (arg.kind === "array" ? arg.items : [arg]))) {
      if (argument.kind === "string") filter.terms.push({ name: made.name, argument });
    }
    const args = made.args.map(constantOf);
    filter.hasPattern ||= made.name === "byGlob" || args[0] instanceof RegExp;
    try {
      if (!args.includes(undefined) && (args.length > 0 || made.name === "always" || made.name === "never"))
        return create(made.name, args);
    } catch {
      // An argument that the filter rejects, such as an empty glob, is the run's to report.
    }
  }
  filter.opaque = true;
  return UNDECIDED;
}

function create(name: string, args: unknown[]): PipelineFilter {
  return Reflect.apply(Reflect.get(filters, name), undefined, args);
}

function constantOf(value: Value): string | string[] | RegExp | undefined {
  if (value.kind === "primitive") return value.value instanceof RegExp ? value.value : undefined;
  if (value.kind !== "array") return exactText(value);
  const items = value.items.flatMap((item) => exactText(item) ?? []);
  return value.exact && items.length === value.items.length ? items : undefined;
}
