import type { PipelineSourceDefinition } from "../pipeline/source.js";
import { createStreamingBackend, type StreamingBackend } from "./file-tree.js";

/** How to reach a server. */
export interface ServerOptions {
  baseUrl: string;
  /** Sent to `baseUrl`'s origin only. They are never logged or stored. */
  headers?: Readonly<Record<string, string>>;
  /**
   * How many milliseconds the server may stay silent, before its answer or in the middle of it.
   * @default 30000
   */
  timeout?: number;
}

/** Options of {@link createHttpBackend}. */
export interface HttpBackendOptions extends ServerOptions {
  /** The paths that each version has. Without it, they are read from the server's index pages. */
  files?: readonly string[];
}

/** Options of {@link createHttpSource}. */
export interface HttpSourceOptions<Id extends string = string> extends HttpBackendOptions {
  /** @default "http" */
  id?: Id;
}

/** A backend that reads `<baseUrl>/<version>/<path>`. Downloads are kept, and fetched again only when they have changed. */
export function createHttpBackend(options: HttpBackendOptions): StreamingBackend {
  return createStreamingBackend(async (version, run) => {
    const { createRemoteTree, Server } = await import("./remote/index.js");
    const tree = createRemoteTree(new Server(options, run?.signal), `${version}/`);
    const { files } = options;
    return files ? { ...tree, list: async () => [...new Set(files.map((path) => path.replace(/^\.?\//, "")))] } : tree;
  });
}

/** A source that reads `<baseUrl>/<version>/<path>`, and lists from `files` or else from the server's index pages. */
export function createHttpSource<const Id extends string = "http">(
  options: HttpSourceOptions<Id>,
): PipelineSourceDefinition<NoInfer<Id>, StreamingBackend> {
  return { id: options.id ?? ("http" as Id), backend: createHttpBackend(options) };
}
