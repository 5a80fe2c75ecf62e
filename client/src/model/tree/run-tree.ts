import path from "node:path";
import type { RunProblem } from "../../../../runtime/src/protocol/results.js";
import { logSource } from "../log-budget.js";
import { routeOutputs } from "../results.js";
import { readLogs, type StoredLog } from "../run-files.js";
import type { Result, Run } from "../run.js";
import { countOf, dotted } from "../text.js";
import { fileNode } from "./file-node.js";
import { paged, type TreeNode } from "./node.js";
import { routeText, statusText } from "./status-text.js";

const LOG_ICONS = { debug: "debug-console", info: "info", warn: "warning", error: "error" } as const;

function problemNode(problem: RunProblem, icon: "error" | "warning"): TreeNode {
  const { location, message, stack } = problem;
  const where = location
    ? `${path.basename(location.path)}:${location.line}`
    : [problem.file, problem.line].filter(Boolean).join(":");
  return {
    key: message,
    label: message,
    description: dotted(where, problem.routeId, problem.version),
    tooltip: stack?.includes(message) ? stack : [message, stack].filter(Boolean).join("\n"),
    icon,
    subject: { location },
  };
}

function logNode(log: StoredLog): TreeNode {
  const { message, level } = log;
  return {
    key: "log",
    label: message,
    description: logSource(log),
    tooltip: message,
    icon: LOG_ICONS[level],
    subject: {},
  };
}

function routeNode(result: Result, version: string, routeId: string): TreeNode {
  const state = result.pipeline.route(version, routeId)!;
  return {
    key: `${version} ${routeId}`,
    label: routeId,
    description: dotted(version, routeText(state), state.files > 1 && countOf(state.files, "data file")),
    status: state.status,
    subject: {},
    children:
      state.files === 0
        ? undefined
        : async () => {
            const records = [...(await routeOutputs(result, version, routeId)).values()].flat();
            return paged(records, (record) => fileNode({ record }, result));
          },
  };
}

function pipelineNode(result: Result): TreeNode {
  const { plan, status, outcome, routes, ref, index } = result.pipeline;
  const summary = outcome?.summary;
  return {
    key: String(index),
    label: plan.id,
    description: dotted(
      statusText(status, summary?.durationMs),
      summary && countOf(summary.totalOutputs, "result"),
      summary && summary.cached > 0 && countOf(summary.cached, "cache hit"),
    ),
    status,
    subject: { pipeline: ref },
    expanded: result.run.pipelines.length <= 2 || status === "failed",
    children: () => {
      const jobs = plan.versions.flatMap((version) => {
        return result.pipeline
          .routeIds(version)
          .filter((id) => routes.get(version)?.has(id))
          .map((id) => ({ version, id }));
      });
      return [
        ...paged(outcome?.errors ?? [], (problem) => problemNode(problem, "error")),
        ...paged(outcome?.warnings ?? [], (problem) => problemNode(problem, "warning")),
        ...paged(jobs, ({ version, id }) => routeNode(result, version, id)),
      ];
    },
  };
}

function runChildren(run: Run): TreeNode[] {
  const nodes = [
    ...paged([...run.loadFailures, ...run.refusals], (problem) => problemNode(problem, "error")),
    ...paged(run.results, pipelineNode),
  ];
  // An interrupted run never wrote its count.
  if (run.logLines === 0 && run.status !== "interrupted") return nodes;
  const description = run.logLines > 0 ? countOf(run.logLines, "line") : undefined;
  const children = async (): Promise<TreeNode[]> => paged(await readLogs(run.folder), logNode);
  return [
    ...nodes,
    { key: "log", label: "Log", description, icon: "output", traits: ["run"], subject: { run }, children },
  ];
}

export function startTime({ header }: Run): string {
  const date = new Date(header.startedAt);
  const today = date.toDateString() === new Date().toDateString();
  return today ? date.toLocaleTimeString() : date.toLocaleString();
}

function runNode(run: Run): TreeNode {
  const { label, mode, request } = run.header;
  const choices = dotted(request.versions?.join(", "), !request.cache && "no cache", mode !== "run" && mode);
  return {
    key: run.id,
    label,
    description: dotted(statusText(run.status, run.durationMs), choices, startTime(run)),
    tooltip: run.status === "interrupted" ? "The window closed before this run ended." : undefined,
    status: run.status,
    traits: ["run", run.active ? "running" : "finished"],
    subject: { run },
    children: () => runChildren(run),
  };
}

/** Run › pipeline › problems and routes › files, and the run's log. */
export function runTree(runs: Run[]): TreeNode[] {
  return runs.map(runNode);
}
