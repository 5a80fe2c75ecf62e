import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { SinkQueue } from "../src/runs/sink-queue.js";

function claim(queue, ...folders) {
  const run = { controller: new AbortController() };
  const { ready } = queue.claim(folders, new Promise((resolve) => (run.release = resolve)), run.controller.signal);
  run.waiting = ready !== undefined;
  ready?.then(() => (run.waiting = false));
  return run;
}

test("only runs with nested or equal folders wait", () => {
  const queue = new SinkQueue();
  const runs = [["/a/out"], ["/a/out-2"], [], ["/a/out/x"], ["/a"]].map((folders) => claim(queue, ...folders));
  expect(runs.map(({ waiting }) => waiting)).toEqual([false, false, false, true, true]);
});

test("runs that want each other's folders go in order", async () => {
  const queue = new SinkQueue();
  const [first, second, third] = [claim(queue, "/a"), claim(queue, "/b", "/a"), claim(queue, "/a", "/b")];
  first.release();
  await setImmediate();
  expect([second.waiting, third.waiting]).toEqual([false, true]);
  second.release();
  await setImmediate();
  expect(third.waiting).toBe(false);
});

test("cancelling a waiting run frees it, and lets no later run past the first", async () => {
  const queue = new SinkQueue();
  const [, second, third] = [claim(queue, "/a"), claim(queue, "/a"), claim(queue, "/a")];
  second.controller.abort();
  second.release();
  await setImmediate();
  expect([second.waiting, third.waiting]).toEqual([false, true]);
});
