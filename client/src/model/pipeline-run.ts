import type { PlannedPipeline, RouteStatus, RunEvent } from "../../../runtime/src/protocol/events.js";
import type { PipelineOutcome, RunStatus } from "../../../runtime/src/protocol/results.js";
import type { PipelineRef } from "../../../server/src/lsp/extensions.js";
import { getOrAdd } from "./collections.js";
import { canonicalPath } from "./file-identity.js";

/** "interrupted": the window closed or crashed before the run ended. */
export type Status = RunStatus | RouteStatus | "queued" | "running" | "interrupted";

export function isActive(status: Status | undefined): boolean {
  return status === "queued" || status === "running";
}

export interface RouteRun {
  status: Status;
  files: number;
  cached: number;
  durationMs?: number;
}

/** One pipeline's part in a run. */
export class PipelineRun {
  status: Status = "queued";
  started = false;
  /** Its code or data, or that of a publisher, has changed since. */
  stale = false;
  /** The files and folders that it read itself. */
  readonly inputs: Set<string>;
  outcome?: PipelineOutcome;
  progress = { done: 0, total: 0 };
  readonly ref: PipelineRef;
  /** By version, then by route id. */
  readonly routes = new Map<string, Map<string, RouteRun>>();

  constructor(
    readonly index: number,
    readonly plan: PlannedPipeline,
  ) {
    this.ref = { file: plan.file ?? plan.project, id: plan.id, exportName: plan.exportName };
    this.inputs = new Set(plan.inputs.map(canonicalPath));
  }

  route(version: string, routeId: string): RouteRun | undefined {
    return this.routes.get(version)?.get(routeId);
  }

  /** The planned routes, and the fallback when it ran. */
  routeIds(version: string): string[] {
    return [...new Set([...this.plan.routes.map(({ id }) => id), ...(this.routes.get(version)?.keys() ?? [])])];
  }

  versionStatus(version: string): Status {
    const statuses = [...(this.routes.get(version)?.values() ?? [])].map(({ status }) => status);
    if (statuses.includes("failed")) return "failed";
    const whole = statuses.length >= this.plan.routes.length && statuses.every((status) => status === "completed");
    return whole && statuses.length > 0 ? "completed" : this.status;
  }

  apply(event: RunEvent): void {
    switch (event.type) {
      case "pipeline-started":
        this.status = "running";
        this.started = true;
        break;
      case "watch":
        for (const input of event.paths) this.inputs.add(canonicalPath(input));
        break;
      case "progress":
        this.progress = { done: event.done, total: event.total };
        break;
      case "route-started":
        this.setRoute(event, { status: "running", files: 0, cached: 0 });
        break;
      case "route-finished":
        this.setRoute(event, {
          status: event.status,
          files: event.files,
          cached: event.cached,
          durationMs: event.durationMs,
        });
        break;
      case "pipeline-finished":
        this.outcome = event.outcome;
        this.end(event.outcome.status);
        break;
    }
  }

  /** Settles whatever is still going. */
  end(status: Status): void {
    if (isActive(this.status)) this.status = status;
    for (const routes of this.routes.values()) {
      for (const route of routes.values()) if (isActive(route.status)) route.status = status;
    }
  }

  private setRoute({ version, routeId }: { version: string; routeId: string }, route: RouteRun): void {
    getOrAdd(this.routes, version, () => new Map()).set(routeId, route);
  }
}
