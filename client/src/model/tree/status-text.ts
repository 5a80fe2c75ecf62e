import type { RouteRun, Status } from "../pipeline-run.js";
import { dotted, formatDuration, formatNumber } from "../text.js";

/** A success shows only its time. */
export function statusText(status: Status, durationMs?: number): string {
  return status === "completed" && durationMs !== undefined ? formatDuration(durationMs) : status;
}

export function routeText({ status, durationMs, cached, files }: RouteRun): string {
  if (status === "completed" && files === 0) return "matched no file";
  const hits = cached === files ? "cached" : `${formatNumber(cached)} of ${formatNumber(files)} cached`;
  return dotted(statusText(status, durationMs), cached > 0 && hits);
}
