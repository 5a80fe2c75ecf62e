import { type FileTree, readAll } from "../file-tree.js";
import { createRemoteTree } from "./remote-tree.js";
import type { Server } from "./server.js";

/** Before 4.1.0, folders were numbered by update. These are the ones whose number is not the version's last. */
const IRREGULAR_FOLDERS: Readonly<Record<string, string>> = {
  "1.1.5": "1.1-Update/",
  "2.0.14": "2.0-Update/",
  "2.1.2": "2.1-Update/",
  "2.1.5": "2.1-Update2/",
  "2.1.8": "2.1-Update3/",
  "2.1.9": "2.1-Update4/",
};

/** Where a version's files are. A name such as `draft` is laid out as the newest versions are. */
function layoutOf(version: string): { ucd: string; emoji?: string } {
  const [major = Infinity, minor = 0, update = 0] = /^(\d+)\.(\d+)\.(\d+)$/.exec(version)?.slice(1).map(Number) ?? [];
  if (major < 4 || (major === 4 && minor === 0))
    return { ucd: IRREGULAR_FOLDERS[version] ?? `${major}.${minor}-Update${update || ""}/` };
  const ucd = `${version}/ucd/`;
  if (major < 11) return { ucd };
  return { ucd, emoji: major < 17 ? `emoji/${major}.${minor}/` : `${version}/emoji/` };
}

interface Place {
  tree: FileTree;
  path: string;
}

async function placesIn(tree: FileTree, prefix: string): Promise<[string, Place][]> {
  return (await tree.list()).map((path) => [prefix + path, { tree, path }]);
}

async function openUnihan(ucd: FileTree, ucdPaths: string[], version: string): Promise<FileTree> {
  const archive = ucdPaths.find((path) => /^Unihan(-[\d.]+)?\.zip$/.test(path));
  if (!archive) throw new Error(`The server has no Unihan.zip for version ${version}`);
  const { openZipTree } = await import("../zip-tree.js");
  return openZipTree(await readAll(await ucd.open(archive, {})), `${archive} of version ${version}`);
}

/** A version's `ucd/` folder, with its emoji files under `emoji/`, and on request the members of Unihan.zip under `unihan/`. */
export function createUnicodeOrgTree(server: Server, version: string, unihan: boolean): FileTree {
  const layout = layoutOf(version);
  const ucd = createRemoteTree(server, layout.ucd);
  let places: Promise<Map<string, Place>> | undefined;

  async function findPlaces(): Promise<Map<string, Place>> {
    const emojiListing = layout.emoji
      ? placesIn(createRemoteTree(server, layout.emoji), "emoji/")
      : Promise.resolve([]);
    // Awaited second, so that a version that does not exist is reported by its own folder.
    emojiListing.catch(() => {});
    const own = await placesIn(ucd, "");
    const emoji = await emojiListing;
    const members = unihan
      ? await placesIn(
          await openUnihan(
            ucd,
            own.map(([path]) => path),
            version,
          ),
          "unihan/",
        )
      : [];
    // Both emoji folders have a ReadMe.txt, and the one in ucd/ wins.
    return new Map([...emoji, ...members, ...own]);
  }

  async function locate(path: string): Promise<Place> {
    const mayBeElsewhere = path.startsWith("emoji/") || path.startsWith("unihan/");
    return (mayBeElsewhere ? (await (places ??= findPlaces())).get(path) : undefined) ?? { tree: ucd, path };
  }

  return {
    list: async () => [...(await (places ??= findPlaces())).keys()],
    open: (path, range) => locate(path).then((place) => place.tree.open(place.path, range)),
    metadata: (path) => locate(path).then((place) => place.tree.metadata(place.path)),
  };
}
