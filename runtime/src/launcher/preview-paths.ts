import type { PathPreview, PreviewRequest } from "../protocol/rpc.js";
import type { ProcessOptions } from "./run-process.js";
import { RunProcess } from "./run-process.js";

const LIMIT_SECONDS = 2;

/** Calls an output's `path` function in a child process. This runs workspace code. */
export async function previewPaths(request: PreviewRequest, options: ProcessOptions): Promise<PathPreview[]> {
  const child = new RunProcess(options, { receive: async () => undefined });
  const timeout = AbortSignal.timeout(LIMIT_SECONDS * 1000);
  const stop = (): void => void child.kill();
  for (const signal of [timeout, options.signal]) signal?.addEventListener("abort", stop);
  try {
    options.signal?.throwIfAborted();
    return await child.host.previewPaths(request);
  } catch (thrown) {
    const error = timeout.aborted
      ? `The pipeline file did not answer within ${LIMIT_SECONDS} seconds.`
      : (thrown as Error).message;
    return request.samples.map(() => ({ error }));
  } finally {
    for (const signal of [timeout, options.signal]) signal?.removeEventListener("abort", stop);
    await child.kill();
  }
}
