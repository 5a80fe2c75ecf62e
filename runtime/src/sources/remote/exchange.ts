import { HttpError, PASSING_FAULT, shownUrl } from "./http-error.js";

const MAX_REDIRECTS = 10;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Request {
  url: URL;
  method: "GET" | "HEAD";
  /** The user's. They may be credentials, so they stay within `url`'s origin. */
  privateHeaders: Headers;
  /** Ours, for each address on the way. */
  headersFor: (url: URL) => Record<string, string>;
  timeout: number;
  signal: AbortSignal | undefined;
}

export interface Answer {
  /** After redirects. */
  url: URL;
  response: Response;
  body: AsyncIterable<Uint8Array>;
}

function redirectTarget(from: URL, location: string): URL {
  const target = URL.canParse(location, from.href) ? new URL(location, from) : undefined;
  if (target?.protocol !== "https:" && target?.protocol !== "http:")
    throw new HttpError(from, "it redirects to no HTTP address");
  if (from.protocol === "https:" && target.protocol === "http:") {
    throw new HttpError(from, `it redirects to ${shownUrl(target)}, which is not encrypted`);
  }
  target.username = target.password = "";
  return target;
}

/** `fetch` would follow redirects by itself, but it takes every header except three to another origin. */
async function follow(request: Request, signal: AbortSignal): Promise<Omit<Answer, "body">> {
  let { url } = request;
  let leftOrigin = false;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    leftOrigin ||= url.origin !== request.url.origin;
    const headers = new Headers(leftOrigin ? undefined : request.privateHeaders);
    for (const [name, value] of Object.entries(request.headersFor(url))) headers.set(name, value);
    const response = await fetch(url, { method: request.method, headers, signal, redirect: "manual" });
    const location = response.headers.get("location");
    if (!REDIRECT_STATUSES.has(response.status) || location === null) return { url, response };
    await response.body?.cancel();
    url = redirectTarget(url, location);
  }
  throw new HttpError(request.url, `it redirects more than ${MAX_REDIRECTS} times`);
}

/** One attempt at a request. `receive` reads the answer; whatever it leaves unread is dropped. */
export async function exchange<Result>(
  request: Request,
  receive: (answer: Answer) => Promise<Result>,
): Promise<Result> {
  const { url, timeout, signal } = request;
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const silence = setTimeout(abort, Math.min(timeout, LONGEST_TIMER_MS));
  signal?.addEventListener("abort", abort);

  function explain(error: unknown, problem: string): unknown {
    if (signal?.aborted) return signal.reason;
    if (error instanceof HttpError) return error;
    if (controller.signal.aborted)
      return new HttpError(url, `timed out after ${timeout} ms without an answer`, { attempts: 2 });
    const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
    return new HttpError(url, `${problem} (${cause?.message || cause?.code || "no reason given"})`, PASSING_FAULT);
  }

  async function* read(response: Response): AsyncIterable<Uint8Array> {
    try {
      for await (const chunk of response.body ?? []) {
        silence.refresh();
        yield chunk;
      }
    } catch (error) {
      throw explain(error, "the body was truncated");
    }
  }

  try {
    const answer = await follow(request, controller.signal).catch((error: unknown) => {
      throw explain(error, "the connection failed");
    });
    silence.refresh();
    return await receive({ ...answer, body: read(answer.response) });
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener("abort", abort);
    abort();
  }
}
