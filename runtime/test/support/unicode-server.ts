import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { onTestFinished, vi } from "vitest";
import { temporaryFolder } from "./folders.js";

const SORT_LINK = '<a href="?C=N;O=D">Name</a>';
const href = (name) => encodeURI(name).replaceAll("&", "&amp;").replaceAll("#", "%23");
const links = (names, format) => names.map((name) => format(`<a href="${href(name)}">x</a>`)).join("\n");

/** The three layouts of Apache's index pages. */
export const INDEX_STYLES = {
  list: (names) => `<ul><li><a href="../"> Parent Directory</a></li>${links(names, (link) => `<li>${link}</li>`)}</ul>`,
  pre: (names) =>
    `<pre>${SORT_LINK}<hr><a href="/Public/">Parent Directory</a>\n${links(names, (link) => `<img src="/f.gif"> ${link} 1K`)}</pre>`,
  table: (names) => `<table><tr><th>${SORT_LINK}</th></tr><tr><td><a href="/">Parent Directory</a></td></tr>
    ${links(names, (link) => `<tr><td>${link}</td></tr>`)}</table>`,
};

/** Also keeps the machine's own proxy out of the test. */
export function useEmptyCache() {
  for (const name of ["http_proxy", "https_proxy", "no_proxy"].flatMap((name) => [name, name.toUpperCase()]))
    vi.stubEnv(name, undefined);
  const folder = temporaryFolder();
  vi.stubEnv("UCD_PIPELINES_CACHE_DIR", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  return folder;
}

/** Serves `files` under /Public/ on loopback until the test ends. `intercept` answers a request itself by returning something truthy. */
export async function serve(files, { style = INDEX_STYLES.table, intercept = undefined, tls = undefined } = {}) {
  const requests = [];
  const server = (tls ? createTlsServer(tls) : createServer()).on("request", async (request, response) => {
    const path = decodeURIComponent(request.url.split("?")[0]).replace("/Public/", "");
    const record = { path, url: request.url, method: request.method, headers: request.headers, status: 0 };
    requests.push(record);
    if (
      await intercept?.({
        path,
        response,
        request,
        attempt: requests.filter((earlier) => earlier.path === path).length,
      })
    )
      return;

    const names = Object.keys(files)
      .filter((file) => file.startsWith(path))
      .map((file) => /^[^/]*\/?/.exec(file.slice(path.length))[0]);
    const page = `<html><title>Index of /${path}</title><a href="https://example.invalid/terms.html">Terms</a>${style([...new Set(names)])}</html>`;
    const body = path.endsWith("/") && names.length > 0 ? page : files[path];
    if (body === undefined) return response.writeHead((record.status = 404)).end("<html>Not Found</html>");
    const etag = `"${createHash("sha1").update(body).digest("hex")}"`;
    if (request.headers["if-none-match"] === etag) return response.writeHead((record.status = 304)).end();
    response.writeHead((record.status = 200), { etag, "content-length": Buffer.byteLength(body) }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { baseUrl: `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}/Public/`, requests };
}

export async function pathsOf({ backend }, version = "1.0.0") {
  return (await backend.listFiles(version)).map(({ path }) => path);
}

export const read = ({ backend }, path, version = "1.0.0") => backend.readFile({ version, path });
