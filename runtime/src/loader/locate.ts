import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { RunProblem, SourceLocation } from "../protocol/results.js";
import { RUNTIME_URL } from "./runtime-files.js";

const COMPILED_FRAME = /(file:\/\/\S+\.mjs):(\d+):(\d+)/;

const maps = new Map<string, TraceMap | undefined>();

/**
 * Rewrites a stack to name the user's source files, and drops the frames of this runtime and of Node.
 * Node's own source map support would make every run parse the maps; here only a failing one does.
 */
export function locate(stack: string): Pick<RunProblem, "stack" | "location"> {
  let location: SourceLocation | undefined;
  const lines = stack.split("\n").flatMap((text) => {
    if (!text.startsWith("    at ")) return text;
    if (text.includes(RUNTIME_URL) || /[( ]node:/.test(text)) return [];
    return text.replace(COMPILED_FRAME, (compiled, url: string, line: string, column: string) => {
      const original = originalLocation(url, Number(line), Number(column));
      location ??= original;
      return original ? `${original.path}:${original.line}:${original.column}` : compiled;
    });
  });
  return { stack: lines.join("\n"), location };
}

function originalLocation(url: string, line: number, column: number): SourceLocation | undefined {
  if (!maps.has(url)) {
    const mapFile = `${fileURLToPath(url)}.map`;
    const isOurs = !url.includes("/node_modules/") && existsSync(mapFile);
    maps.set(url, isOurs ? new TraceMap(readFileSync(mapFile, "utf8"), url) : undefined);
  }
  const map = maps.get(url);
  const original = map && originalPositionFor(map, { line, column: column - 1 });
  if (!original?.source?.startsWith("file:")) return undefined;
  return { path: fileURLToPath(original.source), line: original.line, column: original.column + 1 };
}
