import * as ts from "../../project/syntax.js";
import type { Machine } from "./machine.js";
import { getProperty, spreadInto } from "./properties.js";
import { exactText, string, toStringValue, usedAt } from "./strings.js";
import { array, either, elementsOf, object, optionsOf, primitive, type Scope, type Value } from "./values.js";

export function propertyKey(machine: Machine, name: ts.PropertyName, scope: Scope): Value {
  return ts.isComputedPropertyName(name) ? machine.evaluate(name.expression, scope) : string(name.text);
}

/** Declares the names of a variable or parameter, destructuring `value`. */
export function bindPattern(machine: Machine, name: ts.BindingName | undefined, value: Value, scope: Scope): void {
  if (!name) return;
  if (ts.isIdentifier(name)) {
    scope.declare(name.text, value);
    return;
  }
  const taken: (string | undefined)[] = [];
  for (const [index, element] of name.elements.entries()) {
    if (!element.name) continue;
    if (element.dotDotDotToken) {
      bindPattern(
        machine,
        element.name,
        ts.isArrayBindingPattern(name) ? restOfArray(value, index) : restOfObject(value, taken),
        scope,
      );
      continue;
    }
    const property = element.propertyName ?? (element.name as ts.Identifier);
    const key = ts.isArrayBindingPattern(name) ? primitive(index) : propertyKey(machine, property, scope);
    taken.push(exactText(toStringValue(key)));
    bindPattern(
      machine,
      element.name,
      withDefault(machine, getProperty(machine, value, key), element.initializer, scope),
      scope,
    );
  }
}

export function withDefault(machine: Machine, value: Value, initializer: ts.Node | undefined, scope: Scope): Value {
  if (!initializer) return value;
  const fallback = (): Value => usedAt(machine.evaluate(initializer, scope), () => scope.spanOf(initializer));
  const given = optionsOf(value).filter((option) => option.kind !== "primitive" || option.value !== undefined);
  if (given.length === 0) return fallback();
  const mayBeMissing = given.length < optionsOf(value).length || given.some((option) => option.kind === "unknown");
  return mayBeMissing ? either([...given, machine.speculate("maybe", fallback)]) : value;
}

export function namesOf(name: ts.BindingName | undefined): ts.Identifier[] {
  if (!name) return [];
  return ts.isIdentifier(name) ? [name] : name.elements.flatMap((element) => namesOf(element.name));
}

function restOfArray(value: Value, from: number): Value {
  const { items, exact } = elementsOf(value);
  return array(items.slice(exact ? from : 0), exact);
}

function restOfObject(value: Value, taken: (string | undefined)[]): Value {
  const rest = object();
  spreadInto(rest, value);
  for (const name of taken) if (name !== undefined) rest.props.delete(name);
  return rest;
}
