// Runs before anything is installed, so it stands on Node alone.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { root } from "./project.mjs";

/** Rejects unless the program exits with 0. With `quiet`, its output is returned, or goes into the error, and is not shown. */
export async function run(program, args, { quiet = false, ...options } = {}) {
  const child = spawn(program, args, { cwd: root, stdio: quiet ? ["ignore", "pipe", "pipe"] : "inherit", ...options });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream]?.setEncoding("utf8").on("data", (text) => (output[stream] += text));
  const kill = () => child.kill();
  process.once("exit", kill);
  const [code, signal] = await once(child, "close").finally(() => process.off("exit", kill));
  if (code !== 0)
    throw new Error(
      `${[program, ...args].join(" ")} ended with ${signal ?? code}\n${output.stdout}${output.stderr}`.trim(),
    );
  return output.stdout;
}

export const node = (args, options) => run(process.execPath, args, options);

/** Under `npm run`, that same npm: on Windows, `npm` is a batch file that cannot be spawned. */
export function npm(args, options) {
  const cli = process.env.npm_execpath;
  return cli?.endsWith("npm-cli.js") ? node([cli, ...args], options) : run("npm", args, options);
}

/** Runs a script's work. A failure is printed without a stack, and a signal exits in order, so that "exit" listeners clean up. */
export async function reportFailures(work) {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  try {
    await work();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
