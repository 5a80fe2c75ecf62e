import { type FileTree, readText } from "../file-tree.js";
import { type FolderEntry, walk } from "../walk.js";
import { readDownload } from "./download-store.js";
import { shownUrl } from "./http-error.js";
import { readIndexPage } from "./index-page.js";
import type { Server } from "./server.js";

const MAX_ENTRIES = 100_000;
/** Each costs a request. */
const MAX_FOLDERS = 1000;

async function listFolder(server: Server, folder: string): Promise<FolderEntry[]> {
  const page = await server.download(folder);
  const { entries, isListing } = readIndexPage(await readText(readDownload(page)), new URL(".", page.url));
  if (entries.length > 0 || isListing) return entries;
  throw new Error(
    `${shownUrl(server.urlOf(folder))} lists no files: the server sent something other than an index page`,
  );
}

/** The files under `root`, a folder on the server that ends in `/`. */
export function createRemoteTree(server: Server, root: string): FileTree {
  const shownRoot = shownUrl(server.urlOf(root));
  return {
    async list() {
      const limits = { maxEntries: MAX_ENTRIES, maxFolders: MAX_FOLDERS };
      const paths = await walk({
        root: shownRoot,
        ...limits,
        listFolder: (folder) => listFolder(server, root + folder),
      });
      if (paths.length === 0) throw new Error(`${shownRoot} lists no files: its index page is empty`);
      return paths;
    },
    open: async (path, range) => readDownload(await server.download(root + path), range),
    metadata: (path) => server.metadata(root + path),
  };
}
