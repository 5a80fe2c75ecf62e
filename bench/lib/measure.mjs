import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";

const SAMPLE_EVERY_MS = 2;

/** The high-water marks of a process and its living descendants, in KiB. */
function treeMemory(pid) {
  try {
    const own = Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "latin1"))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, "latin1").split(" "),
    );
    return children.filter(Boolean).reduce((sum, child) => sum + treeMemory(child), own);
  } catch {
    // It ended between two reads, or this is not Linux.
    return 0;
  }
}

/**
 * Runs Node to its end, and throws unless that is a success. Sampling takes a core's time, so a run is either timed or weighed.
 * @returns {Promise<{ ms: number, mib: number | undefined, stdout: string }>}
 */
export async function measure(args, { env, cwd, weigh = false }) {
  const started = performance.now();
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const stdout = [];
  const stderr = [];
  child.stdout.on("data", (chunk) => stdout.push(chunk));
  child.stderr.on("data", (chunk) => stderr.push(chunk));
  let peak = 0;
  const sampler = weigh
    ? setInterval(() => (peak = Math.max(peak, treeMemory(child.pid))), SAMPLE_EVERY_MS)
    : undefined;
  const kill = () => child.kill();
  process.once("exit", kill);
  const [code, signal] = await once(child, "close");
  const ms = performance.now() - started;
  process.off("exit", kill);
  clearInterval(sampler);
  if (code !== 0)
    throw new Error(
      `It ended with ${signal ?? code}: ${Buffer.concat([...stderr, ...stdout])
        .toString()
        .slice(0, 2000)}`,
    );
  return { ms, mib: peak > 0 ? peak / 1024 : undefined, stdout: Buffer.concat(stdout).toString() };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.ceil((sorted.length - 1) / 2)]) / 2;
}
