import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import type { LogEntry, RunEvent, StoredContent } from "../../../runtime/src/protocol/events.js";
import type { RunStatus } from "../../../runtime/src/protocol/results.js";
import type { RunRequest } from "../../../runtime/src/protocol/rpc.js";
import { OutputIndex } from "./output-index.js";

/** Raise it when the files of a run change shape, and migrate the earlier format: a released history must keep opening. */
export const HISTORY_FORMAT = 1;

/** A run's folder. The first three are append-only, one JSON value a line; only `events` is read until the run is looked at. */
export const RUN_FILES = {
  events: "events.jsonl",
  outputs: "outputs.jsonl",
  logs: "logs.jsonl",
  contents: "contents.bin",
} as const;

export type RunMode = "run" | "debug" | "watch";

export interface RunHeader {
  type: "header";
  format: number;
  label: string;
  mode: RunMode;
  request: RunRequest;
  startedAt: number;
  /** The extension host that writes this run. */
  pid: number;
}

export type RunEntry = RunEvent | { type: "ended"; status: RunStatus; durationMs: number; logLines: number };

export interface StoredLog extends LogEntry {
  time: number;
}

/** Reads up to the first line that a crash tore. A missing file has no lines. */
export async function readJsonLines<T>(file: string, visit: (value: T) => void): Promise<void> {
  const input = createReadStream(file);
  try {
    for await (const line of createInterface({ input })) visit(JSON.parse(line) as T);
  } catch (error) {
    if (!(error instanceof SyntaxError) && (error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  } finally {
    input.destroy();
  }
}

export async function readOutputIndex(folder: string): Promise<OutputIndex> {
  const index = new OutputIndex();
  const file = path.join(folder, RUN_FILES.outputs);
  await readJsonLines<Extract<RunEvent, { type: "outputs" }>>(file, (event) =>
    index.add(event.pipeline, event.outputs),
  );
  return index;
}

export async function readLogs(folder: string): Promise<StoredLog[]> {
  const logs: StoredLog[] = [];
  await readJsonLines<StoredLog>(path.join(folder, RUN_FILES.logs), (log) => logs.push(log));
  return logs;
}

export type ContentRange = Pick<StoredContent, "offset" | "size">;

/** Opens a run's copy of its outputs for the length of `use`. */
export async function withContents<T>(
  folder: string,
  use: (read: (range: ContentRange) => Promise<Buffer>) => Promise<T>,
): Promise<T> {
  const file = await open(path.join(folder, RUN_FILES.contents));
  try {
    return await use(async ({ offset, size }) => {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(size), 0, size, offset);
      if (bytesRead < size) throw new Error("The stored copy of this output is incomplete. Run the pipeline again.");
      return buffer;
    });
  } finally {
    await file.close();
  }
}

export function readContent(folder: string, range: ContentRange): Promise<Buffer> {
  return withContents(folder, (read) => read(range));
}
