import type { Machine } from "../evaluator/machine.js";
import { SOME_STRING } from "../evaluator/strings.js";
import { builtin, object, optionsOf, UNKNOWN, type ObjectValue, type Value } from "../evaluator/values.js";
import type { Text, UcdName } from "./model.js";

/**
 * Stands in for the `ucd` of a table while its `build` is read, and adds to `names` what is asked of it. `build` as a
 * whole is read as code that may not run, so only a further doubt guards a call.
 */
export function recordingUcd(machine: Machine, names: UcdName[]): Value {
  const { speculations, jumps } = machine;
  const isGuarded = (): boolean => machine.speculations > speculations + 1 || machine.jumps > jumps;

  function valueNames(properties: Text[], values: Value[]): UcdName[] {
    return properties.flatMap((property) =>
      values.flatMap(stringsIn).map((text): UcdName => ({ field: "value", text, property, isGuarded: isGuarded() })),
    );
  }

  /** Awaiting changes nothing here, so this is both the promise and what it gives. */
  function answerTo(asked: UcdName[], members: Record<string, Value>): Value {
    const answer = frozen(members);
    answer.props.set(
      "then",
      builtin("then", ([callback = UNKNOWN, onError]) => {
        if (onError) for (const name of asked) name.isGuarded = true;
        machine.call(callback, [answer]);
        // A later `catch` guards this call too.
        return answerTo(asked, {});
      }),
    );
    answer.props.set(
      "catch",
      builtin("catch", () => {
        for (const name of asked) name.isGuarded = true;
        return UNKNOWN;
      }),
    );
    return answer;
  }

  const ask = (method: "property" | "set" | "sequences"): Value =>
    builtin(method, ([named = UNKNOWN, ...values]) => {
      const properties = stringsIn(named);
      const hasValues = values.length > 0;
      const asked = [
        ...properties.map((text): UcdName => ({ field: "property", text, method, hasValues, isGuarded: isGuarded() })),
        ...valueNames(properties, method === "set" ? values : []),
      ];
      names.push(...asked);
      const where = builtin("where", (wanted) => {
        names.push(...valueNames(properties, wanted));
        return UNKNOWN;
      });
      return answerTo(asked, method === "property" ? { where } : {});
    });

  return frozen({ version: SOME_STRING, property: ask("property"), set: ask("set"), sequences: ask("sequences") });
}

function stringsIn(value: Value): Text[] {
  return optionsOf(value).filter((option) => option.kind === "string");
}

function frozen(properties: Record<string, Value>): ObjectValue {
  return { ...object(Object.entries(properties), UNKNOWN), frozen: true };
}
