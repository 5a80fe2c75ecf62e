import type { Machine } from "../evaluator/machine.js";
import { SOME_STRING } from "../evaluator/strings.js";
import { builtin, object, optionsOf, UNKNOWN, type Value } from "../evaluator/values.js";
import type { Text, UcdName } from "./model.js";

/** Stands in for the `ucd` of a table while its `build` is read, and adds to `names` what is asked of it. */
export function recordingUcd(machine: Machine, names: UcdName[]): Value {
  function noteValues(properties: Text[], values: Value[]): void {
    for (const property of properties) {
      for (const text of values.flatMap(stringsIn)) names.push({ field: "value", text, property });
    }
  }

  function mapOf(properties: Text[]): Value {
    const where = builtin("where", (values) => {
      noteValues(properties, values);
      return UNKNOWN;
    });
    const then = builtin("then", ([callback = UNKNOWN]) => machine.call(callback, [map]));
    const map = frozen({ where });
    map.props.set("then", then);
    return map;
  }

  const method = (name: "property" | "set" | "sequences"): Value =>
    builtin(name, ([named = UNKNOWN, ...values]) => {
      const properties = stringsIn(named);
      for (const text of properties)
        names.push({ field: "property", text, method: name, hasValues: values.length > 0 });
      if (name === "set") noteValues(properties, values);
      return name === "property" ? mapOf(properties) : UNKNOWN;
    });

  return frozen({
    version: SOME_STRING,
    property: method("property"),
    set: method("set"),
    sequences: method("sequences"),
  });
}

function stringsIn(value: Value): Text[] {
  return optionsOf(value).filter((option) => option.kind === "string");
}

function frozen(properties: Record<string, Value>): ReturnType<typeof object> {
  return { ...object(Object.entries(properties), UNKNOWN), frozen: true };
}
