import * as ts from "../../project/syntax.js";
import { descendantsOf } from "./descendants.js";
import { escape, freeze } from "./effects.js";
import { globalValue } from "./globals.js";
import { evaluateList, objectLiteral, regexLiteral, stringLiteral, templateLiteral } from "./literals.js";
import type { Machine } from "./machine.js";
import { importMetaOf } from "./node-path.js";
import { assign, binary, unary } from "./operators.js";
import { boundTo, callUnknown, getProperty } from "./properties.js";
import { string } from "./strings.js";
import {
  either,
  FOREIGN,
  isTruthy,
  object,
  optionsOf,
  primitive,
  UNDEFINED,
  UNKNOWN,
  unknownFrom,
  type CallSpan,
  type Scope,
  type Unknown,
  type Value,
} from "./values.js";

/** The name under which a constructor's scope holds what `super(…)` calls. No variable can have it. */
export const SUPER_CALL = "super()";

const KEYWORDS = new Map<ts.SyntaxKind, Value>([
  [ts.SyntaxKind.TrueKeyword, primitive(true)],
  [ts.SyntaxKind.FalseKeyword, primitive(false)],
  [ts.SyntaxKind.NullKeyword, primitive(null)],
  [ts.SyntaxKind.OmittedExpression, UNDEFINED],
  [ts.SyntaxKind.MetaProperty, UNKNOWN],
  [ts.SyntaxKind.ImportKeyword, FOREIGN],
]);

export function evaluateExpression(machine: Machine, node: ts.Node, scope: Scope): Value {
  machine.step();
  const evaluate = (child: ts.Node): Value => machine.evaluate(child, scope);
  if (ts.isIdentifier(node)) return variable(machine, node.text, scope);
  if (ts.isStringLiteral(node) || ts.isNoSubstitutionTemplateLiteral(node)) return stringLiteral(node, scope);
  if (ts.isCallExpression(node)) return call(machine, node, scope);
  if (ts.isObjectLiteralExpression(node)) return objectLiteral(machine, node, scope);
  if (ts.isArrayLiteralExpression(node)) {
    return { ...evaluateList(machine, node.elements, scope), span: scope.listSpanOf(node, node.elements) };
  }
  if (ts.isPropertyAccessExpression(node))
    return getProperty(machine, evaluate(node.expression), string(node.name.text));
  if (ts.isElementAccessExpression(node)) {
    const [target, key] = [evaluate(node.expression), evaluate(node.argumentExpression)];
    machine.lookUp(key);
    return getProperty(machine, target, key);
  }
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return { kind: "closure", node, scope };
  if (ts.isTemplateExpression(node)) return templateLiteral(machine, node, scope);
  if (ts.isNumericLiteral(node)) return primitive(Number(node.text));
  if (ts.isRegularExpressionLiteral(node)) return regexLiteral(node);
  if (ts.isBinaryExpression(node)) return binary(machine, node, scope);
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) return unary(machine, node, scope);
  if (ts.isConditionalExpression(node)) return conditional(machine, node, scope);
  if (ts.isAsExpression(node) && node.type.getText() === "const") return freeze(evaluate(node.expression));
  if (isTransparent(node)) return evaluate(node.expression);
  if (ts.isDeleteExpression(node)) return assign(machine, node.expression, UNKNOWN, scope);
  if (ts.isTypeOfExpression(node)) return UNKNOWN;
  if (node.kind === ts.SyntaxKind.ThisKeyword) return scope.find("this")?.value ?? UNKNOWN;
  if (node.kind === ts.SyntaxKind.SuperKeyword) return scope.find("super")?.value ?? UNKNOWN;
  if (ts.isNewExpression(node)) return construct(machine, node, scope);
  if (ts.isMetaProperty(node) && node.name.text === "meta") return importMetaOf(scope.file);
  return KEYWORDS.get(node.kind) ?? unreadable(machine, node, scope);
}

/** Code that is not modelled, such as a generator: whatever it mentions may change, and it may give anything. */
export function unreadable(machine: Machine, node: ts.Node, scope: Scope): Unknown {
  const mentioned: Value[] = [];
  for (const child of descendantsOf(node)) {
    machine.step();
    if (ts.isIdentifier(child) && scope.find(child.text)) mentioned.push(variable(machine, child.text, scope));
    if (
      ts.isBinaryExpression(child) &&
      ts.isAssignmentOperator(child.operatorToken.kind) &&
      ts.isIdentifier(child.left)
    ) {
      machine.speculate("repeated", () => assign(machine, child.left, UNKNOWN, scope));
    }
  }
  escape(machine, mentioned);
  return mentioned.every((value) => value.kind === "string" || value.kind === "primitive") ? UNKNOWN : FOREIGN;
}

function isTransparent(node: ts.Node): node is ts.Node & { expression: ts.Node } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAsExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isTypeAssertion(node) ||
    ts.isAwaitExpression(node) ||
    ts.isExpressionWithTypeArguments(node)
  );
}

function variable(machine: Machine, name: string, scope: Scope): Value {
  const binding = scope.find(name);
  return binding ? machine.read(binding) : globalValue(machine, name);
}

function conditional(machine: Machine, node: ts.ConditionalExpression, scope: Scope): Value {
  const truth = isTruthy(machine.evaluate(node.condition, scope));
  if (truth !== undefined) return machine.evaluate(truth ? node.whenTrue : node.whenFalse, scope);
  return machine.speculate("maybe", () =>
    either([machine.evaluate(node.whenTrue, scope), machine.evaluate(node.whenFalse, scope)]),
  );
}

function call(machine: Machine, node: ts.CallExpression, scope: Scope): Value {
  const callee = calleeOf(machine, node.expression, scope);
  const args = evaluateList(machine, node.arguments, scope);
  const span: CallSpan = scope.spanOf(node);
  if (args.places) span.argumentSpans = args.items.map((item) => args.places!.get(item));
  if (args.exact) return machine.call(callee, args.items, span);
  // After a spread of unknown length, any argument may be any of the values.
  const anyOf = either([...args.items, unknownFrom(args.items)]);
  return machine.speculate("repeated", () => machine.call(callee, [anyOf, anyOf, anyOf], span));
}

function calleeOf(machine: Machine, node: ts.Node, scope: Scope): Value {
  if (node.kind === ts.SyntaxKind.SuperKeyword) return scope.find(SUPER_CALL)?.value ?? UNKNOWN;
  const isNamed = ts.isPropertyAccessExpression(node);
  if (!isNamed && !ts.isElementAccessExpression(node)) return machine.evaluate(node, scope);
  const owner = machine.evaluate(node.expression, scope);
  const key = isNamed ? string(node.name.text) : machine.evaluate(node.argumentExpression, scope);
  machine.lookUp(key);
  const self = node.expression.kind === ts.SyntaxKind.SuperKeyword ? scope.find("this")?.value : owner;
  return either(optionsOf(getProperty(machine, owner, key)).map((method) => boundTo(method, self ?? UNKNOWN)));
}

function construct(machine: Machine, node: ts.NewExpression, scope: Scope): Value {
  const callee = machine.evaluate(node.expression, scope);
  const { items: args, exact } = evaluateList(machine, node.arguments ?? [], scope);
  const prototype = callee.kind === "object" ? callee.props.get("prototype") : undefined;
  if (callee.kind === "object" && callee.construct && prototype?.kind === "object" && exact)
    return callee.construct(object(prototype.props, prototype.rest), args);
  // These copy what they are given.
  if (callee === UNKNOWN && ts.isIdentifier(node.expression) && /^(Set|Map)$/.test(node.expression.text)) {
    return callUnknown(
      machine,
      UNKNOWN,
      args.flatMap((arg) => (arg.kind === "array" ? arg.items : [arg])),
    );
  }
  return callUnknown(machine, callee.kind === "unknown" ? callee : FOREIGN, [callee, ...args]);
}
