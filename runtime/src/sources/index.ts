export { createDirectorySource, type DirectorySourceOptions } from "./directory.js";
export { createMemoryBackend, createMemorySource } from "./memory.js";
export type { MemoryBackend, MemoryBackendOptions, MemoryFile, MemorySourceOptions } from "./memory.js";
export { createHttpBackend, createHttpSource, type HttpSourceOptions } from "./http.js";
export type { HttpBackendOptions } from "./server-options.js";
export {
  createUnicodeOrgSource,
  UNICODE_ORG_BASE_URL,
  unicodeOrgSource,
  type UnicodeOrgSourceOptions,
} from "./unicode-org.js";
