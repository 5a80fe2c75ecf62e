import * as ts from "../../project/syntax.js";
import { afterAssignment, escape, setProperty } from "./effects.js";
import type { Machine } from "./machine.js";
import { concatenate, exactText, isString, string } from "./strings.js";
import {
  either,
  isNullish,
  isTruthy,
  optionsOf,
  primitive,
  UNKNOWN,
  unknownFrom,
  type Scope,
  type Value,
} from "./values.js";

const Kind = ts.SyntaxKind;

/** For each short-circuit operator: whether a left side is the result. */
const KEEPS_LEFT = new Map<ts.SyntaxKind, (left: Value) => boolean | undefined>([
  [Kind.BarBarToken, isTruthy],
  [Kind.AmpersandAmpersandToken, (left) => negate(isTruthy(left))],
  [Kind.QuestionQuestionToken, (left) => negate(isNullish(left))],
]);

const ARITHMETIC = new Map<ts.SyntaxKind, (a: number, b: number) => number | boolean>([
  [Kind.PlusToken, (a, b) => a + b],
  [Kind.MinusToken, (a, b) => a - b],
  [Kind.AsteriskToken, (a, b) => a * b],
  [Kind.LessThanToken, (a, b) => a < b],
  [Kind.LessThanEqualsToken, (a, b) => a <= b],
  [Kind.GreaterThanToken, (a, b) => a > b],
  [Kind.GreaterThanEqualsToken, (a, b) => a >= b],
]);

export function binary(machine: Machine, node: ts.BinaryExpression, scope: Scope): Value {
  const operator = node.operatorToken.kind;
  if (operator === Kind.EqualsToken) return assign(machine, node.left, machine.evaluate(node.right, scope), scope);
  const left = machine.evaluate(node.left, scope);
  const keepsLeft = KEEPS_LEFT.get(operator);
  if (keepsLeft) {
    const keeps = keepsLeft(left);
    if (keeps !== undefined) return keeps ? left : machine.evaluate(node.right, scope);
    const kept = optionsOf(left).filter((option) => keepsLeft(option) !== false);
    // What `&&` keeps is falsy, so it is no route, output or source.
    const results =
      operator === Kind.AmpersandAmpersandToken ? [primitive(undefined), primitive(false), string("")] : kept;
    return either([...results, machine.speculate("maybe", () => machine.evaluate(node.right, scope))]);
  }
  const right = machine.evaluate(node.right, scope);
  if (operator === Kind.CommaToken) return right;
  if (operator === Kind.PlusEqualsToken)
    return assign(machine, node.left, compute(Kind.PlusToken, left, right, node, scope), scope);
  if (ts.isAssignmentOperator(operator)) return assign(machine, node.left, either([left, right, UNKNOWN]), scope);
  if (operator === Kind.EqualsEqualsEqualsToken || operator === Kind.ExclamationEqualsEqualsToken)
    noteComparison(machine, left, right);
  return compute(operator, left, right, node, scope);
}

function noteComparison(machine: Machine, left: Value, right: Value): void {
  if (left.kind !== "string" || right.kind !== "string" || left.text !== right.text || left.pieces === right.pieces)
    return;
  machine.compared.add(left).add(right);
}

export function unary(
  machine: Machine,
  node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression,
  scope: Scope,
): Value {
  const operand = machine.evaluate(node.operand, scope);
  if (node.operator === Kind.ExclamationToken) {
    const truth = negate(isTruthy(operand));
    return truth === undefined ? UNKNOWN : primitive(truth);
  }
  if (node.operator === Kind.MinusToken) return compute(Kind.MinusToken, primitive(0), operand, node, scope);
  if (node.operator !== Kind.PlusPlusToken && node.operator !== Kind.MinusMinusToken) return UNKNOWN;
  const next = compute(Kind.MinusToken, operand, primitive(node.operator === Kind.PlusPlusToken ? -1 : 1), node, scope);
  assign(machine, node.operand, next, scope);
  return ts.isPrefixUnaryExpression(node) ? next : operand;
}

export function assign(machine: Machine, target: ts.Node, value: Value, scope: Scope): Value {
  if (ts.isIdentifier(target)) {
    const binding = scope.find(target.text);
    if (binding) binding.value = afterAssignment(machine, binding.value, value);
  } else if (ts.isPropertyAccessExpression(target)) {
    setProperty(machine, machine.evaluate(target.expression, scope), string(target.name.text), value);
  } else if (ts.isElementAccessExpression(target)) {
    setProperty(
      machine,
      machine.evaluate(target.expression, scope),
      machine.evaluate(target.argumentExpression, scope),
      value,
    );
  } else {
    // A destructuring or a cast: every name in it gets something unknown.
    escape(machine, [value]);
    target.forEachChild((child) => void assign(machine, child, unknownFrom([value]), scope));
  }
  return value;
}

function compute(operator: ts.SyntaxKind, left: Value, right: Value, node: ts.Node, scope: Scope): Value {
  if (operator === Kind.PlusToken && [left, right].some(isString))
    return concatenate([left, right], scope.spanOf(node));
  if (!isConstant(left) || !isConstant(right)) return UNKNOWN;
  const [a, b] = [left, right].map((side) => (side.kind === "primitive" ? side.value : exactText(side)));
  if (operator === Kind.EqualsEqualsEqualsToken) return primitive(a === b);
  if (operator === Kind.ExclamationEqualsEqualsToken) return primitive(a !== b);
  const calculate = ARITHMETIC.get(operator);
  return calculate && typeof a === "number" && typeof b === "number" ? primitive(calculate(a, b)) : UNKNOWN;
}

function isConstant(value: Value): boolean {
  return value.kind === "primitive" || exactText(value) !== undefined;
}

function negate(answer: boolean | undefined): boolean | undefined {
  return answer === undefined ? undefined : !answer;
}
