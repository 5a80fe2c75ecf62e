import type { Answer } from "./exchange.js";
import { HttpError } from "./http-error.js";

const MAX_FILE_BYTES = 4 * 2 ** 30;
const MAX_INDEX_PAGE_BYTES = 32 * 2 ** 20;
const SNIFFED_BYTES = 256;

/** Servers label data as HTML and pages as text, so the label alone decides nothing. */
function isWebPage(start: Buffer, { headers }: Response): boolean {
  const text = start.toString().trimStart();
  return (
    /^<(!doctype html|html|head|body)\b/i.test(text) ||
    (text.startsWith("<") && /html/i.test(headers.get("content-type") ?? ""))
  );
}

/** The body, unless it is past the size limit, or a web page (a portal's log-in, an error sent as 200) in place of a data file. */
export async function* checkedBody(asked: URL, { response, body }: Answer): AsyncIterable<Uint8Array> {
  const isIndexPage = asked.pathname.endsWith("/");
  const mayBePage = isIndexPage || /\.x?html?$/i.test(asked.pathname);
  const limit = isIndexPage ? MAX_INDEX_PAGE_BYTES : MAX_FILE_BYTES;
  const tooLarge = (): Error => new HttpError(asked, `it is larger than the limit of ${limit / 2 ** 20} MiB`);
  if (Number(response.headers.get("content-length")) > limit) throw tooLarge();

  let start = Buffer.alloc(0);
  let size = 0;
  for await (const chunk of body) {
    if (!mayBePage && size < SNIFFED_BYTES) {
      start = Buffer.concat([start, chunk.subarray(0, SNIFFED_BYTES)]);
      if (isWebPage(start, response)) throw new HttpError(asked, "the server sent an HTML page instead of the file");
    }
    size += chunk.length;
    if (size > limit) throw tooLarge();
    yield chunk;
  }
}
