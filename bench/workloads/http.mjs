import { once } from "node:events";
import { readdir, readFile, stat } from "node:fs/promises";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UCD_DIR } from "../lib/paths.mjs";
import { entriesAfter, wide } from "./stages.mjs";

const LATENCY_MS = 50;

async function indexPage(folder) {
  const names = (await readdir(folder, { withFileTypes: true })).map((entry) =>
    entry.isDirectory() ? `${entry.name}/` : entry.name,
  );
  return `<title>Index of /</title><ul>${names.map((name) => `<li><a href="${name}">${name}</a></li>`).join("")}</ul>`;
}

/** Serves the UCD as `/<version>/<path>`, with index pages and entity tags. */
async function answer(request, response) {
  const path = join(UCD_DIR, new URL(request.url, "http://localhost").pathname.replace(/^\/[^/]+/, ""));
  const [stats] = await Promise.all([stat(path), sleep(LATENCY_MS)]);
  if (stats.isDirectory()) return response.end(await indexPage(path));
  const etag = `"${stats.size}-${stats.mtimeMs}"`;
  if (request.headers["if-none-match"] === etag) return response.writeHead(304).end();
  return response.writeHead(200, { etag, "content-length": stats.size }).end(await readFile(path));
}

async function startServer() {
  const server = createServer((request, response) =>
    answer(request, response).catch(() => response.writeHead(404).end()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { env: { BENCH_URL: `http://127.0.0.1:${server.address().port}/` }, close: () => server.close() };
}

const forgetDownloads = ({ cache }) => rmSync(join(cache, "downloads-v1"), { recursive: true, force: true });

export const httpWorkloads = [{ name: "http", beforeEach: forgetDownloads }, { name: "http-revalidated" }].map(
  (workload) => wide({ args: ["run", "http"], prepare: startServer, check: entriesAfter(), ...workload }),
);
