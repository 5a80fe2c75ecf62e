/** Runs into one sink take turns. One that a stage has started is part of its run's turn: each would wait for the other. */
import { canonicalPath } from "../../disk/file-identity.js";
import { takeTurn } from "../../disk/take-turn.js";
import { isInside } from "../../rules/projects.js";
import type { RunEnvironment } from "../environment.js";
import { type PlanStep, sinkFoldersOf } from "../plan/plan.js";
import { messageOf } from "../problems.js";
import { runStages } from "./run-stages.js";

/** Tells the programs that a run starts, and other copies of this package, which folders it holds. As JSON. */
const HELD_FOLDERS = "UCD_PIPELINES_HELD_SINKS";

/** The folders of each turn that this process holds. */
const turns = new Set<readonly string[]>();

/** Waits until no earlier run uses any sink of the plan. Gives the function that lets later ones in. */
export async function waitForSinks(plan: readonly PlanStep[], env: RunEnvironment): Promise<(() => void) | undefined> {
  const folders = [...new Set(plan.flatMap(sinkFoldersOf))].map((folder) => canonicalPath(folder));
  const inherited = JSON.parse(process.env[HELD_FOLDERS] || "[]") as string[];
  const held = turns.size > 0 && isAwaitedByStage() ? [...inherited, ...turns].flat() : inherited;
  const isHeld = (folder: string): boolean => held.some((other) => isInside(other, folder) || isInside(folder, other));
  if (folders.length === 0 || folders.some(isHeld)) return undefined;

  const endTurn = await takeTurnAloud(folders, env);
  turns.add(folders);
  // In a process that is shared, other code may start programs too.
  if (env.enterProject) process.env[HELD_FOLDERS] = JSON.stringify([...inherited, ...folders]);
  return () => {
    turns.delete(folders);
    endTurn?.();
  };
}

/** The stack lists the functions that await this one. `AsyncLocalStorage` would slow every `await` of every run. */
function isAwaitedByStage(): boolean {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = Infinity;
  const { stack = "" } = new Error();
  Error.stackTraceLimit = limit;
  return stack.includes(`${runStages.name} (`);
}

async function takeTurnAloud(folders: readonly string[], env: RunEnvironment): Promise<(() => void) | undefined> {
  let hasWaited = false;
  try {
    return await takeTurn(folders, env.signal, (holder) => {
      hasWaited = true;
      env.emit({ type: "waiting", ...holder });
    });
  } catch (error) {
    // A machine with no writable temporary folder can still run one pipeline at a time.
    const message = `This run cannot take turns with others that write to its sinks: ${messageOf(error)}`;
    if (!env.signal.aborted) env.emit({ type: "log", entry: { level: "warn", message, origin: "logger" } });
    return undefined;
  } finally {
    if (hasWaited) env.emit({ type: "waiting-ended" });
  }
}
