// `npm run package [-- --target NAME|all …]`: writes a VSIX for each target, by default this platform, and the npm tarball to release/.
import { mkdir, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { parseArgs } from "node:util";
import { reportFailures } from "./lib/commands.mjs";
import { root } from "./lib/project.mjs";
import { buildAfresh, installDependencies } from "./lib/set-up.mjs";
import { chooseTargets } from "./lib/targets.mjs";

await reportFailures(async () => {
  const targets = chooseTargets(parseArgs({ options: { target: { type: "string", multiple: true } } }).values.target);
  await installDependencies();
  await buildAfresh();
  const { NOTICES_FILE, renderNotices } = await import("./lib/notices.mjs");
  const { packTarball, packVsix } = await import("./lib/pack.mjs");
  await writeFile(NOTICES_FILE, renderNotices());

  const release = path.join(root, "release");
  await mkdir(release, { recursive: true });
  for (const target of targets) await announce(await packVsix(target, release));
  await announce(await packTarball(release));
});

async function announce(file) {
  console.log(`${path.relative(root, file)}  ${((await stat(file)).size / 1e6).toFixed(1)} MB`);
}
