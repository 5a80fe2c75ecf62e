import type { RunEvent } from "../protocol/events.js";
import type { RunStatus } from "../protocol/results.js";
import type { RunRequest } from "../protocol/rpc.js";
import type { ProcessOptions } from "./run-process.js";
import { RunProcess } from "./run-process.js";

/** How long a cancelled run has to stop by itself. */
const GRACE_MS = 1000;

/** Output that bypasses `console` cannot be slowed down, so only this much is passed on. */
const MAX_RAW_OUTPUT = 1_000_000;

export interface LaunchOptions extends ProcessOptions {
  /** Awaited: the run waits for a slow listener, and writes nothing before the "planned" event has been handled. */
  onEvents: (events: RunEvent[]) => void | Promise<void>;
  /** Awaited before any user code loads. */
  attachDebugger?: (webSocketUrl: string) => Promise<void>;
}

/** Runs pipelines in a child process. It does not reject, and when it resolves no process of the run is left. */
export async function launchRun(request: RunRequest, options: LaunchOptions): Promise<RunStatus> {
  const { signal, attachDebugger, onEvents } = options;
  if (signal?.aborted) return "cancelled";

  let isOver = false;
  let handled: Promise<void> = Promise.resolve();
  const deliver = (events: RunEvent[]): Promise<void> => {
    const delivery = handled.then(() => (isOver ? undefined : onEvents(events)));
    handled = delivery.catch(() => undefined);
    return delivery;
  };

  let rawLength = 0;
  let isDebuggerChatter = Boolean(attachDebugger);
  const child = new RunProcess(options, { receive: deliver }, (text, stream) => {
    if (rawLength > MAX_RAW_OUTPUT || (isDebuggerChatter && stream === "stderr")) return;
    rawLength += text.length;
    const message = text.trimEnd() + (rawLength > MAX_RAW_OUTPUT ? "\n(Further raw output is not kept.)" : "");
    deliver([
      { type: "log", entry: { level: stream === "stderr" ? "warn" : "info", message, origin: "console" } },
    ]).catch(() => undefined);
  });

  let deadline: NodeJS.Timeout | undefined;
  let onAbort = (): void => undefined;
  const gaveUp = new Promise<RunStatus>((resolve) =>
    signal?.addEventListener(
      "abort",
      (onAbort = () => {
        child.host.cancel().catch(() => undefined);
        // A paused process cannot heed the request, and would run on as soon as its debugger lets go.
        deadline = setTimeout(resolve, attachDebugger ? 0 : GRACE_MS, "cancelled");
      }),
    ),
  );

  const run = async (): Promise<RunStatus> => {
    try {
      if (attachDebugger) await attachDebugger(await child.host.openInspector());
      isDebuggerChatter = false;
      const status = await child.host.run(request);
      await child.kill();
      await handled;
      return status;
    } catch (error) {
      if (signal?.aborted) return "cancelled";
      await child.kill();
      await deliver([{ type: "refused", problem: { message: (error as Error).message ?? String(error) } }]).catch(
        () => undefined,
      );
      return "failed";
    }
  };

  try {
    return await Promise.race([run(), gaveUp]);
  } finally {
    isOver = true;
    clearTimeout(deadline);
    signal?.removeEventListener("abort", onAbort);
    await child.kill();
  }
}
