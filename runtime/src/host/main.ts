/** The run process. The launcher starts it with an IPC channel and its own process id, and ends it. */
import { createBirpc } from "birpc";
import type { HostFunctions, LauncherFunctions } from "../protocol/rpc.js";
import { previewPaths } from "../run/preview-paths.js";
import { runWorkspace } from "../run/run-workspace.js";
import { Supervisor } from "../watchdog/supervisor.js";
import { EventSender } from "./event-sender.js";

const supervisor = new Supervisor(Number(process.argv[2]));

// While user code runs, the channel must not keep the event loop alive, or a promise that never settles would go unnoticed.
const events = new EventSender(async (batch) => {
  process.channel?.ref();
  await launcher.receive(batch);
  process.channel?.unref();
});

const functions: HostFunctions = {
  async openInspector() {
    const inspector = await import("node:inspector");
    supervisor.limitsLoading = false;
    inspector.open(0, "127.0.0.1");
    return inspector.url() ?? "";
  },
  async run(request) {
    process.channel?.unref();
    const status = await runWorkspace(request, supervisor, events);
    await events.drain();
    process.channel?.ref();
    return status;
  },
  previewPaths: (request) => previewPaths(request, supervisor),
  cancel: () => supervisor.cancel(),
};

const launcher = createBirpc<LauncherFunctions, HostFunctions>(functions, {
  post: (message) => void process.send?.(message),
  on: (listener) => void process.on("message", listener),
  timeout: -1,
});
