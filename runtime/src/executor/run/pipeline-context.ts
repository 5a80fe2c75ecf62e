import type { LimitFunction } from "p-limit";
import type { SourceRunContext } from "../../pipeline/source.js";
import type { PipelineSummary } from "../../protocol/results.js";
import type { RouteCache } from "../cache/route-cache.js";
import type { Delivery } from "../deliver/delivery.js";
import type { RunEnvironment } from "../environment.js";
import type { OrderedQueue } from "../deliver/ordered-queue.js";
import type { Pacer } from "./pacer.js";
import type { PlanStep } from "../plan/plan.js";
import type { ProblemList } from "../problems.js";
import type { Publication } from "../deliver/publications.js";
import type { Route } from "../plan/routes.js";

/** What the routes of one running pipeline share. */
export interface PipelineContext {
  /** Its position in the plan. */
  pipeline: number;
  step: PlanStep;
  env: RunEnvironment;
  sourceContext: SourceRunContext;
  publication: Publication;
  delivery: Delivery;
  caches: ReadonlyMap<Route, RouteCache>;
  /** Bounds the jobs in flight. */
  limit: LimitFunction;
  /** Puts finished jobs back in order. */
  queue: OrderedQueue;
  errors: ProblemList;
  warnings: ProblemList;
  summary: PipelineSummary;
  jobsDone: number;
  pacer: Pacer;
}
