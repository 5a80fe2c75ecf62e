import * as core from "../../../../runtime/src/pipeline/index.js";
import { ROUTE_DEPENDENCY_PREFIX } from "../../../../runtime/src/rules/ids.js";
import * as sources from "../../../../runtime/src/sources/index.js";
import * as transforms from "../../../../runtime/src/transforms/index.js";
import * as presets from "../../../../runtime/src/presets/index.js";
import type { Span } from "../../project/span.js";
import type { Machine } from "./machine.js";
import type { ModuleExports } from "./module-exports.js";
import { spreadInto } from "./properties.js";
import { concatenate, string } from "./strings.js";
import {
  array,
  builtin,
  FOREIGN,
  object,
  primitive,
  UNDEFINED,
  UNKNOWN,
  type ObjectValue,
  type Value,
} from "./values.js";

const MODULES: Record<string, object> = { core, sources, transforms, presets };

/** What the factories that keep their options add to them. Any other API function gives an object that only records the call. */
const ADDED_PROPERTIES: Record<string, Record<string, string>> = {
  definePipeline: { _type: "pipeline-definition" },
  definePipelineRoute: {},
  definePipelineSource: {},
  pipelineOutputSource: { kind: "pipeline-output" },
  filesystemSink: { type: "filesystem" },
};

const OPAQUE_RESULTS = /^(is[A-Z]|get[A-Z]|parseDependency|buildDAG|applyTransforms)/;
const PRESET_PIPELINE = /^create\w+Pipeline$/;

/** The exports of an API module, from the runtime's real values. Each is converted when it is first read. */
export function apiExports(machine: Machine, moduleName: string): ModuleExports {
  const bindings = Object.entries(MODULES[moduleName] ?? {}).map(([name, real]) => {
    let value: Value | undefined;
    return [
      name,
      {
        get value(): Value {
          return (value ??= typeof real === "function" ? apiFunction(machine, name, real) : lift(real));
        },
        // An import cannot be assigned to.
        set value(_: Value) {},
      },
    ] as const;
  });
  return { bindings: new Map(bindings), rest: moduleName in MODULES ? FOREIGN : UNKNOWN };
}

function apiFunction(machine: Machine, name: string, real: unknown): Value {
  const call = (args: Value[], span: Span | undefined): Value => {
    if (OPAQUE_RESULTS.test(name)) return UNKNOWN;
    if (name === "createRouteDependency")
      return concatenate([string(ROUTE_DEPENDENCY_PREFIX), args[0] ?? UNKNOWN], span);
    const result = resultOf(name, real, args[0] ?? UNDEFINED);
    const { loading } = machine;
    const key = `${loading.calls++}:${loading.file}`;
    result.made = { name, args, span, certain: machine.certainty === "once", loadedFile: loading.file, key };
    machine.made.push(result);
    return result;
  };
  return { ...builtin(name, call), real };
}

function resultOf(name: string, real: unknown, options: Value): ObjectValue {
  const isPreset = PRESET_PIPELINE.test(name);
  const added = ADDED_PROPERTIES[name];
  if (!isPreset && !added) return object([], UNKNOWN);
  const result = object();
  if (isPreset) spreadInto(result, lift((real as (options: object) => unknown)({ versions: [] })));
  const defaults = new Map(result.props);
  spreadInto(result, options);
  // A preset takes no routes, and an option that is `undefined` leaves its default.
  for (const [key, value] of defaults) {
    if (key === "routes" || key === "_type" || result.props.get(key) === UNDEFINED) result.props.set(key, value);
  }
  for (const [key, text] of Object.entries(added ?? {})) result.props.set(key, string(text));
  const versions = result.props.get("versions");
  if (versions?.kind === "array") result.props.set("versions", { ...versions, items: [...versions.items] });
  result.span = options.kind === "object" ? options.span : undefined;
  return result;
}

function lift(real: unknown): Value {
  if (typeof real === "string") return string(real);
  if (typeof real === "function") return { ...builtin(real.name, () => UNKNOWN), real };
  if (Array.isArray(real)) return { ...array(real.map(lift)), frozen: true };
  if (typeof real === "object" && real !== null) {
    return { ...object(Object.entries(real).map(([name, value]) => [name, lift(value)])), frozen: true };
  }
  return primitive(real as number | boolean | null | undefined);
}
