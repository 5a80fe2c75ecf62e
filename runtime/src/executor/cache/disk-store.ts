import { mkdirSync } from "node:fs";
import { readFile, utimes } from "node:fs/promises";
import { join } from "node:path";
import { replaceFile } from "../../disk/replace-file.js";
import { trimFolder } from "../../disk/trim-folder.js";
import { userCacheFolder } from "../../disk/user-cache.js";
import type { PipelineCacheStore } from "./store.js";

const MAX_BYTES = 1024 * 2 ** 20;

/** One file an entry. When full, it drops the entries that were used longest ago. */
export function createDiskCacheStore(
  folder: string = userCacheFolder("results-v1"),
  maxBytes: number = MAX_BYTES,
): PipelineCacheStore {
  // Trimming reads the whole folder, so it happens at a run's first write and then after each tenth of the bound.
  let bytesUntilTrim = 0;
  return {
    async get(key) {
      const path = join(folder, key);
      const entry = await readFile(path).catch(() => undefined);
      if (entry) await utimes(path, new Date(), new Date()).catch(() => undefined);
      return entry;
    },
    async set(key, entry) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      replaceFile(join(folder, key), entry);
      bytesUntilTrim -= entry.length;
      if (bytesUntilTrim > 0) return;
      trimFolder(folder, maxBytes * 0.9);
      bytesUntilTrim = maxBytes * 0.1;
    },
  };
}
