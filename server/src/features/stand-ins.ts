import { withForwardSlashes } from "../../../runtime/src/rules/output-path.js";

/** Replaces each placeholder with other text. */
export function vary(text: string): string {
  return text.replace(/\{(property|file\.name|outputIndex)\}/g, "Zq9");
}

/** Given a function's paths for two sets of stand-ins, the path with a placeholder where they differ. */
export function settledPart(path: string, varied: string): string {
  if (vary(path) === varied) return withForwardSlashes(path);
  const [own, other] = [wordsOf(path), wordsOf(varied)];
  let start = 0;
  while (start < own.length && own[start] === other[start]) start++;
  let end = 0;
  while (start + end < Math.min(own.length, other.length) && own.at(-1 - end) === other.at(-1 - end)) end++;
  return `${own.slice(0, start).join("")}{…}${own.slice(own.length - end).join("")}`;
}

function wordsOf(path: string): string[] {
  return withForwardSlashes(path).match(/[\p{L}\p{N}]+|./gsu) ?? [];
}
