/** The UCD is two folders deep, so a listing past this is a loop or the wrong folder. */
const MAX_DEPTH = 16;

export interface FolderEntry {
  name: string;
  isFolder: boolean;
}

export interface WalkOptions {
  /** Names the root in errors. */
  root: string;
  /** Files and folders together. */
  maxEntries: number;
  maxFolders?: number;
  /** `folder` is empty for the root, and otherwise ends in `/`. */
  listFolder: (folder: string) => Promise<FolderEntry[]>;
}

/** The path of every file under a root. Each level's folders are listed together. */
export async function walk({ root, maxEntries, maxFolders = Infinity, listFolder }: WalkOptions): Promise<string[]> {
  const files: string[] = [];
  let entryCount = 0;
  let folderCount = 0;
  let folders = [""];
  for (let depth = 0; folders.length > 0; depth++) {
    if (depth > MAX_DEPTH)
      throw new Error(`${root} has folders more than ${MAX_DEPTH} deep, which is the limit: ${folders[0]}`);
    folderCount += folders.length;
    if (folderCount > maxFolders) throw new Error(`${root} has more than ${maxFolders} folders, which is the limit`);
    const subfolders = await Promise.all(
      folders.map(async (folder) => {
        const entries = await listFolder(folder);
        entryCount += entries.length;
        if (entryCount > maxEntries)
          throw new Error(`${root} has more than ${maxEntries} files and folders, which is the limit`);
        for (const { name, isFolder } of entries) if (!isFolder) files.push(folder + name);
        return entries.filter(({ isFolder }) => isFolder).map(({ name }) => `${folder}${name}/`);
      }),
    );
    folders = subfolders.flat();
  }
  return files;
}
