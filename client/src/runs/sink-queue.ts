import { isInside } from "../../../runtime/src/rules/projects.js";

interface Claim {
  folders: readonly string[];
  released: Promise<void>;
}

export interface Turn {
  /** Absent when nothing is in the way. */
  ready?: Promise<unknown>;
}

/** Orders runs that could write the same files. A claim waits only for earlier ones, so there is no deadlock. */
export class SinkQueue {
  private readonly claims = new Set<Claim>();

  /** Holds the folders until `released` settles. Aborting `signal` ends the wait early. */
  claim(folders: readonly string[], released: Promise<void>, signal: AbortSignal): Turn {
    const overlaps = (other: string): boolean =>
      folders.some((folder) => isInside(folder, other) || isInside(other, folder));
    const earlier = [...this.claims].filter((claim) => claim.folders.some(overlaps));
    const claim = { folders, released };
    this.claims.add(claim);
    void released.then(() => this.claims.delete(claim));
    if (earlier.length === 0 || signal.aborted) return {};
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true }));
    return { ready: Promise.race([Promise.all(earlier.map((other) => other.released)), aborted]) };
  }
}
