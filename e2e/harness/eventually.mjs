import pRetry from "p-retry";

/** Repeats `attempt` until it stops throwing, and gives its result. Past the time limit, throws its last error. */
export function eventually(attempt, timeout = 60_000) {
  const asPlainError = (cause) =>
    Promise.reject(cause instanceof TypeError ? new Error(cause.message, { cause }) : cause);
  // p-retry gives up on a TypeError, which here only means that something is still undefined.
  return pRetry(() => Promise.resolve().then(attempt).catch(asPlainError), {
    retries: Infinity,
    factor: 1,
    minTimeout: 100,
    maxRetryTime: timeout,
  });
}
