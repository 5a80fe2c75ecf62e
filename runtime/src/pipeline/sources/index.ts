export { createDirectorySource, type DirectorySourceOptions } from "./directory.js";
export { createMemoryBackend, createMemorySource } from "./memory.js";
export type { MemoryBackendOptions, MemoryFile, MemorySourceOptions } from "./memory.js";
