export { createDirectorySource, type DirectorySourceOptions } from "./directory.js";
export { createMemoryBackend, createMemorySource } from "./memory.js";
export type { MemoryBackend, MemoryBackendOptions, MemoryFile, MemorySourceOptions } from "./memory.js";
export { createHttpBackend, createHttpSource, type HttpBackendOptions, type HttpSourceOptions } from "./http.js";
export {
  createUnicodeOrgSource,
  UNICODE_ORG_BASE_URL,
  unicodeOrgSource,
  type UnicodeOrgSourceOptions,
} from "./unicode-org.js";
