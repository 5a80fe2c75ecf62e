import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { unescape } from "node:querystring";
import pLimit, { type LimitFunction } from "p-limit";
import type { FileMetadata } from "../../pipeline/source.js";
import type { ServerOptions } from "../http.js";
import { checkedBody } from "./checked-body.js";
import { digest, type Download, findDownload, saveDownload } from "./download-store.js";
import { type Answer, exchange, type Request } from "./exchange.js";
import { shownUrl } from "./http-error.js";
import { statusError, withRetries } from "./retry.js";

/** For each origin, however many sources and pipelines use it. Browsers allow as many. */
const MAX_PARALLEL_REQUESTS = 6;
const queues = new Map<string, LimitFunction>();

/** A download, and the address that it came from after redirects. */
export type Fetched = Download & { url: URL };

function parseBaseUrl(baseUrl: string): URL {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:")
    throw new Error("baseUrl must be an http:// or https:// address");
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

function parseHeaders(given: Readonly<Record<string, string>>, { username, password }: URL): Headers {
  const headers = new Headers();
  const login = Buffer.from(unescape(`${username}:${password}`)).toString("base64");
  if (username || password) headers.set("authorization", `Basic ${login}`);
  for (const [name, value] of Object.entries(given)) {
    try {
      headers.set(name, value);
    } catch {
      // The original error quotes the value, and a mistyped name may hold it too.
      throw new Error(`The header "${/^[\w-]*/.exec(name)![0]}" has a character that HTTP does not allow`);
    }
  }
  return headers;
}

function conditionalHeaders(kept: Download | undefined, url: URL): Record<string, string> {
  if (kept?.address !== digest(shownUrl(url))) return {};
  return {
    ...(kept.etag && { "if-none-match": kept.etag }),
    ...(kept.lastModified && { "if-modified-since": kept.lastModified }),
  };
}

/** One run's view of a server. Paths are relative to its base URL. */
export class Server {
  readonly #base: URL;
  readonly #request: Pick<Request, "privateHeaders" | "timeout" | "signal">;
  readonly #fetched = new Map<string, Promise<Fetched>>();

  constructor({ baseUrl, headers = {}, timeout = 30_000 }: ServerOptions, signal: AbortSignal | undefined) {
    if (!(timeout > 0)) throw new RangeError(`timeout must be a positive number of milliseconds, not ${timeout}`);
    this.#base = parseBaseUrl(baseUrl);
    this.#request = { privateHeaders: parseHeaders(headers, this.#base), timeout, signal };
    this.#base.username = this.#base.password = "";
    // Every request in flight listens to it.
    if (signal) setMaxListeners(0, signal);
  }

  urlOf(path: string): URL {
    const segments = path.split("/");
    if (segments.includes("..")) throw new Error(`The path ${path} leaves ${shownUrl(this.#base)}`);
    const url = new URL(this.#base);
    url.pathname += segments.map(encodeURIComponent).join("/");
    return url;
  }

  /** Puts a file on disk, fetching its body only when the kept copy is out of date. */
  async download(path: string): Promise<Fetched> {
    const earlier = this.#fetched.get(path);
    // The store may have been trimmed since, by this run or another.
    if (earlier && existsSync((await earlier).path)) return earlier;
    const fetched = this.#revalidate(this.urlOf(path));
    this.#fetched.set(path, fetched);
    return fetched;
  }

  async metadata(path: string): Promise<FileMetadata> {
    const url = this.urlOf(path);
    const headers = await this.#send(
      { url, method: "HEAD", headersFor: () => ({ "accept-encoding": "identity" }) },
      async ({ response }) => {
        if (response.status !== 200) throw statusError(url, response);
        return response.headers;
      },
    );
    const size = Number(headers.get("content-length") ?? (await this.download(path)).size);
    return { size, lastModified: headers.get("last-modified") ?? undefined };
  }

  async #revalidate(url: URL): Promise<Fetched> {
    const key = digest(url.href, [...this.#request.privateHeaders]);
    const kept = await findDownload(key);
    return this.#send({ url, method: "GET", headersFor: (hop) => conditionalHeaders(kept, hop) }, async (answer) => {
      const { status, headers } = answer.response;
      const address = digest(shownUrl(answer.url));
      if (status === 304 && kept?.address === address) return { ...kept, url: answer.url };
      if (status !== 200) throw statusError(url, answer.response);
      const validators = {
        address,
        etag: headers.get("etag") ?? undefined,
        lastModified: headers.get("last-modified") ?? undefined,
      };
      const keep = !/\bno-store\b/i.test(headers.get("cache-control") ?? "");
      return { ...(await saveDownload(key, validators, checkedBody(url, answer), keep)), url: answer.url };
    });
  }

  /** A request keeps its place while it waits to try again, so a server that asks for a pause gets fewer requests. */
  #send<Result>(
    request: Pick<Request, "url" | "method" | "headersFor">,
    receive: (answer: Answer) => Promise<Result>,
  ): Promise<Result> {
    const queue = queues.get(this.#base.origin) ?? pLimit(MAX_PARALLEL_REQUESTS);
    queues.set(this.#base.origin, queue);
    return queue(() => withRetries(() => exchange({ ...this.#request, ...request }, receive), this.#request.signal));
  }
}
