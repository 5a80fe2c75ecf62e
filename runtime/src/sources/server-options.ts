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

/** Options of `createHttpBackend`. */
export interface HttpBackendOptions extends ServerOptions {
  /** The paths that each version has. Without it, they are read from the server's index pages. */
  files?: readonly string[];
  /** The Unicode version that the files are of, when that is not the version of the run. */
  unicodeVersion?: string;
}
