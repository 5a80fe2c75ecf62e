import type { ChildProcess } from "node:child_process";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { BirpcReturn } from "birpc";
import { createBirpc } from "birpc";
import treeKill from "tree-kill";
import type { HostFunctions, LauncherFunctions } from "../protocol/rpc.js";

export interface ProcessOptions {
  /** The built `host.js`, or `grid-host.js`. */
  hostPath: string;
  /** By default this process's own binary, which is run as Node if it is an editor. */
  nodePath?: string;
  /** Added to this process's variables. */
  env?: Record<string, string>;
  signal?: AbortSignal;
}

/** A run process, from its start to its certain end. */
export class RunProcess<Host extends object = HostFunctions, Launcher extends object = LauncherFunctions> {
  readonly host: BirpcReturn<Host, Launcher>;
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown>;
  readonly #outputRead: Promise<unknown>;
  #killed: Promise<void> | undefined;

  /** Calls to `host` reject when the process ends or cannot start. */
  constructor(
    { hostPath, nodePath = process.execPath, env }: ProcessOptions,
    functions: Launcher,
    onOutput?: (text: string, stream: "stdout" | "stderr") => void,
  ) {
    const output = onOutput ? "pipe" : "ignore";
    const child = (this.#child = spawn(nodePath, [hostPath, String(process.pid)], {
      env: { ...process.env, ...env, ELECTRON_RUN_AS_NODE: "1" },
      stdio: ["ignore", output, output, "ipc"],
      // A process group of its own, which can be killed as one. On Windows, a child that is not detached dies with its parent.
      detached: process.platform !== "win32",
      windowsHide: true,
    }));
    for (const stream of ["stdout", "stderr"] as const)
      child[stream]?.setEncoding("utf8").on("data", (text: string) => onOutput?.(text, stream));
    this.host = createBirpc<Host, Launcher>(functions, {
      // A failure to send means that the process has ended, which is reported below.
      post: (message) => void child.send?.(message, () => undefined),
      on: (listener) => void child.on("message", listener),
      timeout: -1,
    });
    this.#outputRead = once(child, "close").catch(() => undefined);
    this.#ended = once(child, "exit").then(
      ([code, signal]) =>
        this.host.$close(new Error(`The run process ended unexpectedly (${signal ?? `exit code ${code}`}).`)),
      (error: Error) =>
        this.host.$close(new Error(`The run process could not be started with ${nodePath}: ${error.message}`)),
    );
  }

  /** Kills the process and all that it started, and reads the last of its output. */
  kill(): Promise<void> {
    return (this.#killed ??= this.#kill());
  }

  async #kill(): Promise<void> {
    const { pid } = this.#child;
    if (pid !== undefined && process.platform === "win32") {
      await new Promise((resolve) => treeKill(pid, resolve));
    } else if (pid !== undefined) {
      try {
        process.kill(-pid, "SIGKILL");
      } catch {
        // The whole group has gone already.
      }
    }
    await this.#ended;
    // A process that left the group may hold the pipes open.
    await Promise.race([this.#outputRead, setTimeout(500, undefined, { ref: false })]);
  }
}
