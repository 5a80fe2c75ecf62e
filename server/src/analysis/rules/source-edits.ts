import type { ListSpan, TextEdit } from "../../project/span.js";

export type ReadText = (file: string) => string | undefined;

/** Adds a last item to an array or object literal, on its own line if the others have theirs. */
export function appendItem(readText: ReadText, { file, start, lastItemEnd }: ListSpan, item: string): TextEdit {
  if (lastItemEnd === undefined) return { span: { file, start: start + 1, end: start + 1 }, text: item };
  const lineStart = /^[ \t]*(\r?\n[ \t]*)/.exec(readText(file)?.slice(start + 1, lastItemEnd) ?? "")?.[1];
  return { span: { file, start: lastItemEnd, end: lastItemEnd }, text: `,${lineStart ?? " "}${item}` };
}
