import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/** Only Linux says, without further tools, where a process works. */
export const canListProcesses = process.platform === "linux";

/** The processes whose working directory is in `folder`. Unlike a walk down from the editor, this finds orphans. */
export function processesIn(folder) {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        if (!`${readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${folder}/`)) return [];
        return [
          { pid: Number(pid), command: readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim() },
        ];
      } catch {
        // It has ended meanwhile, or is another user's.
        return [];
      }
    });
}
