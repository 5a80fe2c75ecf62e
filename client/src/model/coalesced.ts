import pLimit from "p-limit";

/** Gives a function that has `update` run once more: never twice at a time, and once for any number of calls that wait. */
export function coalesced(update: () => Promise<unknown>): () => void {
  const limit = pLimit(1);
  return () => {
    if (limit.pendingCount === 0) void limit(update);
  };
}
