/** Does what the main thread cannot while user code keeps it in a loop: hears Ctrl-C, limits loading and dies with the parent. */
import { setTimeout } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import { isRunning } from "../pipeline/replace-file.js";
import type { WatchdogData, WatchdogMessage } from "./shared-state.js";
import { BLOCKED_LOAD_SECONDS, Slot } from "./shared-state.js";

const TICK_MS = 100;
const INTERRUPT_GRACE_MS = 500;
const INTERRUPT_DEADLINE_MS = 2000;

const { state, parent } = workerData as WatchdogData;

function tell(message: WatchdogMessage): void {
  parentPort?.postMessage(message);
}

/** Returns only when a loading file has blocked the main thread for too long. */
function watch(): void {
  let heartbeat = -1;
  for (let stillTicks = 0; stillTicks * TICK_MS < BLOCKED_LOAD_SECONDS * 1000; stillTicks++) {
    Atomics.wait(state, Slot.sleep, 0, TICK_MS);
    if (parent !== undefined && (process.ppid !== parent || !isRunning(parent))) {
      // The launcher makes this process the leader of a group, which holds whatever user code has started.
      process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");
    }
    if (!Atomics.load(state, Slot.loading) || heartbeat !== Atomics.load(state, Slot.heartbeat)) stillTicks = 0;
    heartbeat = Atomics.load(state, Slot.heartbeat);
  }
}

/** Unwinds whatever JavaScript the main thread is running. Its event loop carries on. */
async function stopMainThread(): Promise<void> {
  const { Session } = await import("node:inspector/promises");
  const session = new Session();
  Atomics.store(state, Slot.inspecting, 1);
  session.connectToMainThread();
  await Promise.race([session.post("Runtime.terminateExecution"), setTimeout(1000)]);
  session.disconnect();
  Atomics.store(state, Slot.inspecting, 0);
  Atomics.notify(state, Slot.inspecting);
}

async function interrupt(): Promise<void> {
  tell("interrupt");
  await setTimeout(INTERRUPT_GRACE_MS);
  if (!Atomics.load(state, Slot.heardInterrupt)) await stopMainThread();
  await setTimeout(INTERRUPT_DEADLINE_MS);
  process.kill(process.pid, "SIGKILL");
}

for (;;) {
  try {
    // Signal listeners run on the main thread only; `breakOnSigint` is the one way for another thread to hear Ctrl-C.
    runInNewContext("watch()", { watch }, { breakOnSigint: true });
  } catch {
    await interrupt();
  }
  Atomics.store(state, Slot.stoppedLoad, 1);
  await stopMainThread();
  tell("stopped-load");
}
