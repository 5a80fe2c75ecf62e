import type { ShownStatus } from "./pipeline-run.js";

/** Codicon names, as VS Code writes them: a modifier follows `~`. */
export const STATUS_ICONS: Record<ShownStatus, string> = {
  queued: "history",
  running: "loading~spin",
  completed: "pass",
  warned: "warning",
  failed: "error",
  skipped: "debug-step-over",
  cancelled: "circle-slash",
  interrupted: "debug-disconnect",
};
