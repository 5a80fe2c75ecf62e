/** A thread that runs jobs made of built-in stages, through the same code as the main thread. */
import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { splitLines } from "../../pipeline/lines.js";
import { ByteWriter } from "../byte-writer.js";
import { createLogger } from "../environment.js";
import { Result } from "../result.js";
import { runStages } from "../run-stages.js";
import type { ThreadFunctions, ThreadJob, ThreadResults } from "./protocol.js";
import { stagesFrom } from "./recipes.js";

/** A stage that needs more than its lines fails here, and so runs on the main thread. */
function unavailable(): never {
  throw new Error("Only the main thread has this.");
}

const gathered = new ByteWriter();

async function run({ stages, version, file, chunks }: ThreadJob): Promise<ThreadResults> {
  const reader = { content: unavailable, lines: () => splitLines(file.path, chunks) };
  const values = await runStages(stagesFrom(stages), {
    version,
    file,
    reader,
    logger: createLogger(unavailable, {}),
    getRouteData: unavailable,
  });
  gathered.restart();
  const results = values.map((value) => {
    const result = new Result(value);
    const [start, bytes] = [gathered.length, result.bytes("json")];
    gathered.append(bytes);
    return { start, size: bytes.length, property: result.property };
  });
  return { json: new Uint8Array(gathered.bytes).buffer, results };
}

// One at a time: jobs that interleave would all hold their rows at once.
let previous: Promise<unknown> = Promise.resolve();

createBirpc<object, ThreadFunctions>(
  {
    ready: () => undefined,
    run: (job) => (previous = previous.then(() => run(job)).catch(() => undefined)),
  } as ThreadFunctions,
  {
    post: (message: { r?: ThreadResults }) => parentPort?.postMessage(message, message.r ? [message.r.json] : []),
    on: (listener) => void parentPort?.on("message", listener),
  },
);
