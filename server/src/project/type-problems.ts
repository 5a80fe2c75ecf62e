import { normalize } from "node:path";
import { DiagnosticCategory, flattenDiagnosticMessage, type Diagnostic, type Program } from "typescript/async";
import type { Problem } from "./problem.js";
import type { Span } from "./span.js";

/** The compiler's errors and warnings for files of `program`. */
export async function typeProblems(program: Program, files: string[]): Promise<Problem[]> {
  const diagnostics = await Promise.all([program.getSyntacticDiagnostics(files), program.getSemanticDiagnostics(files)]);
  return diagnostics.flat().filter(isProblem).map((diagnostic) => ({
    code: `ts${diagnostic.code}`,
    severity: diagnostic.category === DiagnosticCategory.Error ? "error" : "warning",
    span: spanOf(diagnostic),
    message: flattenDiagnosticMessage(diagnostic, "\n"),
    related: diagnostic.relatedInformation?.filter(({ fileName }) => fileName).map((other) => ({ span: spanOf(other), message: other.text })),
  }));
}

function isProblem({ category, fileName }: Diagnostic): boolean {
  return fileName !== undefined && (category === DiagnosticCategory.Error || category === DiagnosticCategory.Warning);
}

function spanOf({ fileName, pos, end }: Diagnostic): Span {
  return { file: normalize(fileName!), start: pos, end };
}
