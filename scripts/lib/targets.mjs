/** VS Code's platforms, each with the npm platform of the `typescript` and `esbuild` binaries that it needs. */
export const TARGETS = {
  "win32-x64": { os: "win32", cpu: "x64" },
  "win32-arm64": { os: "win32", cpu: "arm64" },
  "darwin-x64": { os: "darwin", cpu: "x64" },
  "darwin-arm64": { os: "darwin", cpu: "arm64" },
  "linux-x64": { os: "linux", cpu: "x64" },
  "linux-arm64": { os: "linux", cpu: "arm64" },
  "linux-armhf": { os: "linux", cpu: "arm" },
  // Both binaries are linked statically, so they need no glibc.
  "alpine-x64": { os: "linux", cpu: "x64" },
  "alpine-arm64": { os: "linux", cpu: "arm64" },
};

export function chooseTargets(wanted = [thisPlatform()]) {
  const known = Object.keys(TARGETS);
  if (wanted.includes("all")) return known;
  const unknown = wanted.find((target) => !known.includes(target));
  if (unknown) throw new Error(`There is no VSIX for "${unknown}". The targets are: all, ${known.join(", ")}.`);
  return wanted;
}

export function thisPlatform() {
  const isMusl = process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
  return `${isMusl ? "alpine" : process.platform}-${process.arch === "arm" ? "armhf" : process.arch}`;
}
