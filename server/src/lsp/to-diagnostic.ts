import { join } from "node:path";
import { DiagnosticSeverity, type Diagnostic } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { packageRoot } from "../project/package-root.js";
import type { Problem } from "../project/problem.js";
import type { Locations } from "./locations.js";

const MANUAL = URI.file(join(packageRoot, "docs", "diagnostics.md"));

export function toDiagnostic(
  locations: Locations,
  { code, severity, span, message, related = [] }: Problem,
): Diagnostic {
  const compilerCode = /^ts(\d+)$/.exec(code)?.[1];
  return {
    range: locations.range(span),
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    message,
    relatedInformation: related.map((other) => ({ location: locations.location(other.span), message: other.message })),
    // TypeScript's own quick fixes are offered only for a bare number.
    ...(compilerCode
      ? { source: "ts", code: Number(compilerCode) }
      : { source: "ucd-pipelines", code, codeDescription: { href: MANUAL.with({ fragment: code }).toString() } }),
  };
}
