import type { SourceModule } from "../../project/modules.js";
import type { Span } from "../../project/span.js";
import * as ts from "../../project/syntax.js";
import { apiExports } from "./api.js";
import { callValue } from "./calls.js";
import { hoist } from "./declarations.js";
import { evaluateExpression, unreadable } from "./expressions.js";
import { Machine } from "./machine.js";
import {
  bindExportedDeclaration,
  bindExportList,
  bindImport,
  jsonExports,
  type ModuleExports,
} from "./module-exports.js";
import { execute } from "./statements.js";
import { FOREIGN, Scope, UNKNOWN, type Value } from "./values.js";

const STATEMENT_STEPS = 100_000;

export interface EvaluatedModule extends ModuleExports {
  scope: Scope;
  /** The values of its expression statements. */
  discarded: [ts.ExpressionStatement, Value][];
}

/** Works out what loading a pipeline file would define, from syntax trees alone. It runs none of the workspace's code. */
export class Evaluator extends Machine {
  readonly #graph: ReadonlyMap<string, SourceModule>;
  readonly modules = new Map<string, EvaluatedModule>();

  constructor(graph: ReadonlyMap<string, SourceModule>) {
    super();
    this.#graph = graph;
  }

  evaluate(node: ts.Node, scope: Scope): Value {
    return evaluateExpression(this, node, scope);
  }

  call(callee: Value, args: Value[], span?: Span): Value {
    return callValue(this, callee, args, span);
  }

  load(file: string): EvaluatedModule {
    const known = this.modules.get(file);
    if (known) return known;
    // Until it has been read to its end, as in a circle of imports, it may export anything.
    const module: EvaluatedModule = { bindings: new Map(), rest: FOREIGN, scope: new Scope(file), discarded: [] };
    this.modules.set(file, module);
    const source = this.#graph.get(file);
    if (!source?.tree || source.tree.isDeclarationFile) return module;
    const importer = this.loading;
    this.loading = { file, calls: 0 };
    const [first] = source.tree.statements;
    if (!file.endsWith(".json")) this.#read(source, [...source.tree.statements], module);
    else if (first && ts.isExpressionStatement(first))
      Object.assign(module, jsonExports(this.evaluate(first.expression, module.scope)));
    this.loading = importer;
    return module;
  }

  #read(source: SourceModule, statements: ts.Node[], module: EvaluatedModule): void {
    const { scope } = module;
    const exports: ModuleExports = { bindings: module.bindings };
    hoist(statements, scope);
    for (const node of statements) bindExportedDeclaration(node, scope, exports);
    for (const node of statements) {
      if (ts.isImportDeclaration(node) && node.importClause?.phaseModifier !== ts.SyntaxKind.TypeKeyword) {
        bindImport(node, this.#import(source, node.moduleSpecifier), scope);
      }
    }
    for (const node of statements) {
      if (ts.isExportDeclaration(node) && !node.isTypeOnly) {
        bindExportList(node, node.moduleSpecifier && this.#import(source, node.moduleSpecifier), scope, exports);
      }
    }
    for (const node of statements) {
      // A statement that computes a lot, such as a table, must not cost the file its pipelines.
      if (!this.withSteps(STATEMENT_STEPS, () => this.#execute(node, module))) unreadable(this, node, scope);
    }
    module.rest = source.tree?.commonJsModuleIndicator ? FOREIGN : exports.rest;
  }

  #execute(node: ts.Node, { bindings, discarded, scope }: EvaluatedModule): true {
    if (ts.isExportAssignment(node)) {
      bindings.set("default", { value: this.evaluate(node.expression, scope) });
    } else if (ts.isExpressionStatement(node)) {
      discarded.push([node, this.evaluate(node.expression, scope)]);
    } else {
      execute(this, node, scope);
    }
    return true;
  }

  #import(source: SourceModule, specifier: ts.Node): ModuleExports {
    const target = ts.isStringLiteral(specifier) ? source.imports.get(specifier.text) : undefined;
    if (target?.kind === "api") return apiExports(this, target.name);
    if (target?.kind === "file") return this.load(target.file);
    return { bindings: new Map(), rest: target?.kind === "builtin" ? UNKNOWN : FOREIGN };
  }
}
